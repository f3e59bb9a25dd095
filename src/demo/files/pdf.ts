const MAX_LINES = 48;

/** A PDF string in WinAnsi, which is Latin-1 with the euro sign added. */
function literal(line: string): string {
  const latin = line.replace(/[^ -~\u00a0-\u00ff€]/gu, "?").replaceAll("€", "\x80");
  return `(${latin.replace(/[\\()]/g, "\\$&")})`;
}

/** One A4 page of plain text. */
export function drawPdf(text: string): Uint8Array<ArrayBuffer> {
  const lines = text.split("\n").slice(0, MAX_LINES).map((line) => `${literal(line)} '`);
  const page = `BT /F1 11 Tf 15 TL 60 790 Td\n${lines.join("\n")}\nET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R" +
    "/Resources<</Font<</F1 5 0 R>>>>>>",
    `<</Length ${page.length}>>\nstream\n${page}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
  ];
  let pdf = "%PDF-1.4\n";
  let xref = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    xref += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${pdf.length}`;
  return Uint8Array.from(`${pdf}${xref}${trailer}\n%%EOF\n`, (letter) => letter.charCodeAt(0));
}
