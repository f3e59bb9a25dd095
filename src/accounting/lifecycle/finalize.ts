import { finalizeVoucherRequest } from "../../sevdesk/actions.ts";
import { rereadDocument } from "../document.ts";
import type { BookSteps } from "../steps.ts";
import { runTransition } from "./transition.ts";

export async function finalizeVoucher(steps: BookSteps, id: string): Promise<void> {
  const voucher = await rereadDocument(steps.call, { kind: "voucher", id });
  await runTransition(steps, voucher, {
    name: "finalize",
    request: finalizeVoucherRequest(voucher),
    goal: "finalized",
    reached: ({ status }) => status !== "draft",
  });
}
