import * as fc from "fast-check";
import { assert } from "../../../tests/support/assert.ts";
import { check } from "../../../tests/support/property.ts";
import { cii, ubl, zugferd1 } from "../../../scripts/support/samples/receipts.js";
import { sharesOf } from "../../accounting/vouchers/invoice_facts.ts";
import { addDays } from "../../core/day.ts";
import { scale, sumOf } from "../../core/money.ts";
import { parse } from "./parse.ts";

const read = async (xml) => (await parse(new TextEncoder().encode(xml), { text: false })).invoice;

Deno.test("amounts and dates survive every syntax, and sevDesk's net is the invoice's", async () => {
  const nets = fc.array(fc.integer({ min: 1, max: 99_999_999_999 }), {
    minLength: 1,
    maxLength: 3,
  });
  const syntax = fc.constantFrom(ubl, cii, zugferd1);
  await check(
    fc.asyncProperty(
      syntax,
      nets,
      fc.nat(20_000),
      fc.boolean(),
      async (write, nets, days, credit) => {
        const date = addDays("1990-01-01", days);
        const lines = nets.map((net, index) => ({ net, rate: [19, 7, 0][index] }));
        const invoice = await read(write({ date, lines, typeCode: credit ? "381" : "380" }));
        assert.deepEqual([invoice.issueDate, invoice.net], [date, sumOf(nets, (net) => net)]);
        assert.deepEqual(
          sharesOf(invoice).map(({ gross, rate }) => scale(gross, 100, 100 + rate)),
          nets.map((net) => credit ? -net : net),
        );
      },
    ),
    60,
  );
});

Deno.test("Skonto is read where the terms give a rate and a deadline", async () => {
  const cases = {
    "#SKONTO#TAGE=14#PROZENT=1.00#\n#SKONTO#TAGE=7#PROZENT=2.50#": { percent: 2.5, days: 7 },
    "#SKONTO#TAGE=30#PROZENT=0.00#": null,
    "30 Tage netto, 14 Tage 2,5 % Skonto": { percent: 2.5, days: 14 },
    "30 Tage netto 14 Tage 2 % Skonto": { percent: 2, days: 14 },
    "2 % Skonto binnen 14 Tagen 30 Tage netto": { percent: 2, days: 14 },
    "Bei Zahlung bis 11.12.2026 gewähren wir 3% Skonto. Danach netto.": { percent: 3, days: 10 },
    "2 % Skonto nach Absprache": null,
    "Zahlbar in 14 Tagen ohne Skonto; Verzugszins 9 %": null,
    "Zahlbar in 14 Tagen ohne Skonto inkl. 19 % USt": null,
  };
  for (const [terms, skonto] of Object.entries(cases)) {
    assert.deepEqual((await read(ubl({ terms }))).skonto, skonto, terms);
  }
});
