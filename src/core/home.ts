/** No shell stands between a client's configuration and the server, so a leading `~` is read here. */
export function expandHome(path: string, variable: (name: string) => string | undefined): string {
  return path.replace(/^~(?=$|[\\/])/, () => variable("HOME") ?? variable("USERPROFILE") ?? "~");
}
