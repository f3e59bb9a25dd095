/** The approval page in a real browser. */
import { assert } from "./support/assert.ts";
import { browserTest, serveSession } from "./support/browser.ts";
import { BY_PAGE, PASSWORD } from "./support/page.ts";
import { openStock, stockBooks } from "./support/stock.ts";

const HOSTILE = `<img src=x onerror="document.title='x'"></td><script>alert(1)</script>`;

browserTest("a person approves by keyboard, in German, on a phone", async (browser) => {
  const books = stockBooks();
  books.parts.push({ id: "1", name: "price", price: 1200 });
  await using session = await openStock(books, BY_PAGE);
  await using site = serveSession(session);
  const args = { names: [`${HOSTILE}\u202e`, "x".repeat(200), "open"], shelf: "A" };
  const url = site.at((await session.call("stock_create", args)).approvalUrl);
  const page = await browser.newPage({ locale: "de-DE", viewport: { width: 375, height: 700 } });
  const [requests, complaints] = [new Set(), []];
  page.on("request", (request) => requests.add(new URL(request.url()).origin));
  page.on(
    "console",
    (message) => /Content.Security/i.test(message.text()) && complaints.push(message),
  );

  const response = await page.goto(url);
  assert.match(
    response.headers()["content-security-policy"],
    /^default-src 'none'; style-src 'self'/,
  );
  await page.getByLabel("Freigabe-Passwort").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Bestand anlegen" }).waitFor();
  await page.waitForLoadState();

  assert.equal(await page.locator(".totals strong").innerText(), "3.600,00 EUR");
  const names = await page.locator('[data-label="Name"]').allInnerTexts();
  assert.deepEqual(names, [HOSTILE, ...args.names.slice(1)]);
  assert.equal(await page.locator('[data-label="Regal"]').count(), 3);
  assert.equal(await page.locator("script, main img").count(), 0);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));

  await page.getByLabel("Zeile 1").focus();
  // Enter on a row must decide nothing.
  for (const key of ["Space", "Enter", "Tab", "Space", "Tab", "Tab", "Tab", "Tab"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await page.locator(":focus").innerText(), "Summe neu berechnen");
  await page.keyboard.press("Enter");
  await page.getByText("1.200,00 EUR").waitFor();
  await page.getByRole("button", { name: "Summe neu berechnen" }).waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "Ablehnen" }).focus();
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").innerText(), "Freigeben und ausführen");
  await page.keyboard.press("Enter");
  await page.getByText("Ausgeführt.").waitFor();
  assert.deepEqual(books.writes, ["POST open", "PUT /Part/2"]);

  await page.getByRole("link", { name: "English" }).click();
  await page.getByText("Applied.").waitFor();
  assert.deepEqual(await page.locator(".badge").allInnerTexts(), ["Left out", "Left out", "Done"]);
  assert.deepEqual([[...requests], complaints], [[new URL(url).origin], []]);
});
