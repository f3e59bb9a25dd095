import { dirname, join } from "node:path";

/** A scratch tree with `in` and `out` folders. `files` maps paths below its root to contents. */
export async function makeFolders(files = {}) {
  const root = await Deno.realPath(await Deno.makeTempDir());
  const path = (name) => join(root, name);
  const write = async (name, content) => {
    await Deno.mkdir(dirname(path(name)), { recursive: true });
    await Deno.writeFile(path(name), await new Blob([content]).bytes());
  };
  await Promise.all(["in", "out"].map((name) => Deno.mkdir(path(name))));
  for (const [name, content] of Object.entries(files)) await write(name, content);
  return {
    path,
    write,
    env: { SEVDESK_INPUT_DIR: path("in"), SEVDESK_OUTPUT_DIR: path("out") },
    [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }),
  };
}
