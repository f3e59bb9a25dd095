import {
  type Account,
  type Answer,
  type Context,
  found,
  Refusal,
  type Routes,
  type SimulatedRequest,
} from "./exchange.ts";
import { embedsOf } from "./resource.ts";
import { RESOURCES } from "./resources/mod.ts";
import { ACTION_ROUTES } from "./routes/actions.ts";
import { BANKING_ROUTES } from "./routes/banking.ts";
import { CONTACT_ROUTES } from "./routes/contacts.ts";
import { DERIVE_ROUTES } from "./routes/derive.ts";
import { DOCUMENT_READ_ROUTES } from "./routes/document_reads.ts";
import { EXPORT_ROUTES } from "./routes/exports.ts";
import { GUIDANCE_ROUTES } from "./routes/guidance.ts";
import { LOOKUP_ROUTES } from "./routes/lookups.ts";
import { PART_ROUTES } from "./routes/parts.ts";
import { PAYMENT_ROUTES } from "./routes/payments.ts";
import { RENDERING_ROUTES } from "./routes/rendering.ts";
import { SAVE_SALES_ROUTES } from "./routes/save_sales.ts";
import { SAVE_VOUCHER_ROUTES } from "./routes/save_voucher.ts";
import { TAG_ROUTES } from "./routes/tags.ts";
import { UPLOAD_ROUTES } from "./routes/upload.ts";

const RECORD_ROUTES: Routes = Object.fromEntries(
  RESOURCES.values().flatMap(({ model, list, one }) => [
    [`GET /${model}`, list],
    [`GET /${model}/{id}`, (context: Context) => (
      { objects: [found(one(context, context.id, embedsOf(context.query)), model)] }
    )],
  ]),
);

/** Letter case is ignored, so that a guard which relies on it fails its tests. */
const ROUTES = new Map(
  Object.entries({
    ...RECORD_ROUTES,
    ...ACTION_ROUTES,
    ...BANKING_ROUTES,
    ...CONTACT_ROUTES,
    ...DERIVE_ROUTES,
    ...DOCUMENT_READ_ROUTES,
    ...EXPORT_ROUTES,
    ...GUIDANCE_ROUTES,
    ...LOOKUP_ROUTES,
    ...PART_ROUTES,
    ...PAYMENT_ROUTES,
    ...RENDERING_ROUTES,
    ...SAVE_SALES_ROUTES,
    ...SAVE_VOUCHER_ROUTES,
    ...TAG_ROUTES,
    ...UPLOAD_ROUTES,
  }).map(([route, handler]) => [route.toLowerCase(), handler]),
);

/** `PUT /Invoice/{id}/sendBy`. */
export function routeOf({ method, path }: Pick<SimulatedRequest, "method" | "path">): string {
  return `${method} ${path.replace(/\/\d+(?=\/|$)/g, "/{id}")}`;
}

/** Answers a request or throws a `Refusal`. The few GETs that change the books say so themselves. */
export function handle(account: Account, request: SimulatedRequest): Answer {
  const route = routeOf(request).toLowerCase().replace(/\/+/g, "/").replace(/\/$/, "");
  const handler = ROUTES.get(route);
  if (!handler) throw new Refusal(400, null, `Model or method not found: ${request.path}`);
  const id = /\/(\d+)(\/|$)/.exec(request.path)?.[1] ?? "";
  const answer = handler({ ...request, account, books: account.books, id });
  if (request.method !== "GET" && !route.endsWith("/render")) account.revision++;
  return answer;
}
