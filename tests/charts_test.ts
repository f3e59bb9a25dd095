/** The charts: what the server offers, and what a browser makes of it behind the official bridge. */
import {
  getToolUiResourceUri,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { productCommand, ROOT } from "../scripts/support/deno.ts";
import { connectStdio } from "../scripts/support/launch.ts";
import { PERMISSION_FLAGS } from "../src/core/permissions.ts";
import { assert } from "./support/assert.ts";
import { browserTest } from "./support/browser.ts";
import { bundleHost, openChart } from "./support/chart_host.ts";
import { openDemo } from "./support/demo.ts";

const CHARTED = ["sevdesk_cash_forecast", "sevdesk_ledger_summarize", "sevdesk_open_item_list"];
const HOSTILE = `<img src=x onerror="document.title=1">`;

const euro = (amount, locale = "en") =>
  Number(amount).toLocaleString(locale, { style: "currency", currency: "EUR" })
    .replaceAll("\u00a0", " ");

Deno.test("three tools have a chart, served from source and bundle without file access", async () => {
  const args = ["run", ...PERMISSION_FLAGS, `${ROOT}/src/main.ts`, "--demo"];
  for (const launch of [{ command: Deno.execPath(), args }, productCommand("--demo")]) {
    await using server = await connectStdio(launch, {});
    const { client } = server;
    const charted = (await client.listTools()).tools.filter(getToolUiResourceUri);
    assert.deepEqual(charted.map(({ name }) => name).sort(), CHARTED);
    const { resources } = await client.listResources();
    for (const uri of charted.map(getToolUiResourceUri)) {
      assert.equal(resources.find((listed) => listed.uri === uri).mimeType, RESOURCE_MIME_TYPE);
      const [{ mimeType, text }] = (await client.readResource({ uri })).contents;
      assert.equal(mimeType, RESOURCE_MIME_TYPE);
      // Either of these inside a library would end its script early, or never.
      assert.equal(text.match(/<\/script|<!--/gi).length, 4);
    }
  }
});

Deno.test("a chart goes with its tool", async () => {
  await using demo = await openDemo({
    sim: { invoices: 0 },
    env: { SEVDESK_TOOLSETS: "contacts" },
  });
  assert.deepEqual((await demo.client.listResources()).resources, []);
  const uri = "ui://sevdesk/sevdesk_cash_forecast.html";
  await assert.rejects(demo.client.readResource({ uri }), /not found/i);
});

browserTest("charts show the figures of the result", async (browser, t) => {
  const hostCode = await bundleHost();
  await using demo = await openDemo();
  const open = (name, context) => openChart(browser, hostCode, demo, name, context);

  await t.step("revenue by month, following the host's language and theme", async () => {
    await using chart = await open("ledger_summarize", { locale: "de-DE", theme: "light" });
    await chart.frame.getByText("Die Buchhaltung wird gelesen").waitFor();
    const { groups, totals } = await chart.call({ period: "2026", compare: true });
    assert.equal(await chart.frame.getByRole("heading").innerText(), "Umsatz");
    const [head, ...rows] = await chart.table();
    assert.deepEqual([head, rows[0][0]], [["Gruppe", "Vorperiode", "Netto"], "Jan"]);
    assert.deepEqual(
      rows.map((row) => row.slice(1)),
      groups.map(({ previousNet, net }) => [euro(previousNet, "de"), euro(net, "de")]),
    );

    const heights = await chart.frame.locator('svg path[fill="rgb(37, 99, 201)"]')
      .evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
    const scale = heights[0] / groups[0].net;
    groups.forEach(({ net }, index) => assert.ok(Math.abs(heights[index] - net * scale) < 1));

    await chart.change({ locale: "en-US", theme: "dark" });
    assert.equal(await chart.frame.getByRole("heading").innerText(), "Revenue");
    assert.equal(await chart.frame.locator("dd").first().innerText(), euro(totals.net));
    assert.equal(await chart.frame.locator('svg path[fill="rgb(37, 99, 201)"]').count(), 0);
    assert.ok(await chart.frame.getByRole("table").isVisible());
    assert.deepEqual(chart.troubles, []);
  });

  await t.step("a name stays text in labels, tooltip and table", async () => {
    const contact = demo.sim.office.addContact({ name: HOSTILE });
    demo.sim.office.addInvoice({ contact, positions: [{ quantity: 1, price: 90_000_000 }] });
    await using chart = await open("ledger_summarize", { locale: "no_such locale" });
    const { groups } = await chart.call({ groupBy: "contact", limit: 300 });
    const rows = await chart.table();
    assert.deepEqual([rows[1], rows.length], [[HOSTILE, "€900,000.00"], groups.length + 1]);
    assert.ok((await chart.labels()).some((label) => label.startsWith("<img src=x")));
    const picture = chart.frame.getByRole("img");
    await picture.hover({ position: { x: 400, y: 10 } });
    await picture.locator("span", { hasText: "€900,000.00" }).waitFor();
    assert.equal(await chart.frame.locator("img").count(), 0);
    assert.deepEqual(chart.troubles, []);
  });

  await t.step("ageing, and answers that have nothing to draw", async () => {
    await using chart = await open("open_item_list", { locale: "de" });
    const { ageing, nextCursor } = await chart.call({ limit: 1 });
    const named = {
      content: [],
      structuredContent: { account: "acme", asOf: "2026-12-15", ageing },
    };
    await chart.page.evaluate((result) => host.answer({}, result), named);
    assert.equal(await chart.frame.locator("header p").innerText(), "acme · 15.12.2026");
    const [, ...rows] = await chart.table();
    assert.deepEqual(rows.map(([, open]) => open), ageing.map(({ open }) => euro(open, "de")));
    assert.ok((await chart.labels()).includes("Nicht fällig"));
    for (const args of [{ limit: 1, cursor: nextCursor }, { asOf: "never" }]) {
      await chart.call(args);
      const text = await chart.frame.locator("main").innerText();
      assert.equal(text, "Zu dieser Antwort gibt es kein Diagramm.");
    }
    assert.deepEqual(chart.troubles, []);
  });

  await t.step("the forecast with its warnings, on a phone", async () => {
    await using chart = await open("cash_forecast", { locale: "en-GB" });
    const { weeks, warnings } = await chart.call();
    await chart.page.setViewportSize({ width: 340, height: 900 });
    const [, ...rows] = await chart.table();
    assert.equal(rows[0][0], "15 Dec");
    assert.deepEqual(
      rows.map((row) => row.slice(1)),
      weeks.map((week) => [week.in, week.out, week.balance].map((amount) => euro(amount))),
    );
    assert.deepEqual(await chart.frame.locator("li").allTextContents(), warnings);
    await chart.frame.locator('svg[width="300"]').waitFor();
    assert.deepEqual(chart.troubles, []);
  });
});
