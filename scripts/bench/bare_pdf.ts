/** What reading receipts is compared with: the PDF library alone takes out each XML file. */
import { join } from "node:path";

const passes = [];
for (const folder of Deno.args) {
  const start = performance.now();
  const { getDocumentProxy } = await import("unpdf");
  let found = 0;
  for await (const { name } of Deno.readDir(folder)) {
    const pdf = await getDocumentProxy(await Deno.readFile(join(folder, name)), { verbosity: 0 });
    const attachments = [...await pdf.getAttachments() ?? []];
    const [id, file] = attachments.find(([, { filename }]) => /\.xml$/i.test(filename)) ?? [];
    if (id && (file?.content ?? await pdf.getAttachmentContent(id))) found++;
    await pdf.loadingTask.destroy();
  }
  passes.push({ ms: performance.now() - start, value: found });
}
console.log(JSON.stringify(passes));
