/** A host of MCP Apps in the browser: the official bridge, and a frame as strict as the specification's. */
import { ROOT } from "../../scripts/support/deno.ts";
import { assert } from "./assert.ts";

const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; " +
  "style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'none'";

/** The code that gives a page the global `host`. */
export async function bundleHost() {
  const args = ["bundle", "--quiet", "--platform=browser", "--format=iife"];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: [...args, "tests/support/chart_host_page.js"],
    cwd: ROOT,
  }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

/**
 * Shows the chart of a tool as a host does, once the app has connected. `call(args)` hands it a
 * result. `troubles` collects errors, blocked code and requests.
 */
export async function openChart(browser, hostCode, session, name, context = {}) {
  const { tools } = await session.client.listTools();
  const { _meta } = tools.find((tool) => tool.name === `sevdesk_${name}`);
  const { contents } = await session.client.readResource({ uri: _meta.ui.resourceUri });
  // West of Greenwich, a day read as local time would slip back by one.
  const page = await browser.newPage({
    viewport: { width: 720, height: 900 },
    timezoneId: "America/Los_Angeles",
  });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => troubles.push(request.url()));
  const html = contents[0].text.replace(
    "<meta",
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta`,
  );
  await page.addScriptTag({ content: hostCode });
  await page.evaluate((given) => host.open(...given), [html, context]);
  const frame = page.frameLocator("iframe");
  return {
    page,
    frame,
    troubles,
    async call(args = {}) {
      const result = await session.raw(name, args);
      await page.evaluate((given) => host.answer(...given), [args, result]);
      return result.structuredContent;
    },
    change: (changes) => page.evaluate((given) => host.change(given), changes),
    /** The table, as a screen reader finds it once it is opened. */
    async table() {
      await frame.locator("summary").first().evaluate((summary) => summary.parentNode.open = true);
      const rows = await frame.getByRole("table").getByRole("row").allInnerTexts();
      return rows.map((row) => row.replaceAll("\u00a0", " ").split("\t"));
    },
    labels: () => frame.getByRole("img").locator("svg text").allTextContents(),
    [Symbol.asyncDispose]: () => page.close(),
  };
}
