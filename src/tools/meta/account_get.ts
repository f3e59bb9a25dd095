import * as z from "zod";
import { readCompany, readSystemVersion } from "../../accounting/company.ts";
import { readTool } from "../tool.ts";

export const tool = readTool({
  name: "sevdesk_account_get",
  title: "Company and permissions",
  toolset: "meta",
  description: "The connected company: our own profile, address and tax number, tax regime " +
    "(Kleinunternehmer, small business under § 19, or not), bookkeeping version, and what this " +
    "server is allowed to do (settings, permissions). For bank accounts use " +
    "sevdesk_reference_lookup. Deutsch: eigene Firma, Unternehmen, Mandant, Firmendaten, " +
    "Steuernummer, Regelbesteuerung, Einstellungen, eingestellt, Rechte, verbunden, darfst.",
  input: z.object({}),
  overview: {
    basis: "overdue: invoices past their due date, gross less paid, in EUR. vatAssumes: what " +
      "the deadline rests on where the company's tax profile is not set.",
    row: async (call) => (await import("./overview_row.ts")).overviewRow(call),
  },
  async run(_, call) {
    const [company, systemVersion] = await Promise.all([
      readCompany(call),
      readSystemVersion(call),
    ]);
    const { toolsets, dryRun, confirm, demo } = call.server;
    return {
      company: {
        name: company.name,
        street: company.addressStreet,
        zip: company.addressZip,
        city: company.addressCity,
        vatId: company.vatNumber,
        taxNumber: company.taxNumber,
      },
      taxRegime: company.smallBusiness ? "small_business" : "regular",
      taxProfile: { ...call.tax, vatBasis: call.tax.vatBasis ?? "not set" },
      systemVersion,
      chartOfAccounts: company.chartOfAccounts,
      today: call.today,
      server: {
        person: call.person.name,
        tier: call.tier,
        toolsets: toolsets.join(","),
        dryRun,
        confirm,
        inputFolder: call.company.inputDir,
        outputFolder: call.company.outputDir,
        demo,
      },
    };
  },
});
