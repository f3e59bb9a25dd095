import * as z from "zod";
import { isObject } from "../../core/json.ts";
import * as wire from "./values.ts";

export const TEMPLATE_EMBEDS = "contact,propertyAutoGenerateRecurringInvoice,autoSendConfiguration";

/** What only embeds tell of a recurring invoice. */
export const templateFlagsSchema = z.object({
  propertyAutoGenerateRecurringInvoice: z.unknown().optional(),
  autoSendConfiguration: z.unknown().optional(),
}).transform(({ propertyAutoGenerateRecurringInvoice: flag, autoSendConfiguration }) => ({
  /** `null` if the embed did not arrive. */
  generates: flag === undefined ? null : wire.flag.parse(isObject(flag) ? flag.value : flag),
  mayMail: isObject(autoSendConfiguration),
}));
