interface Captured {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, with no stdin. */
export async function capture(
  command: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<Captured> {
  const { code, stdout, stderr } = await new Deno.Command(command, { ...options, args }).output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}
