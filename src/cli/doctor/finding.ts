export type Finding = {
  check: string;
  status: "ok" | "warning" | "failed";
  detail: string;
  fix?: string;
};

export const ok = (check: string, detail: string): Finding => ({ check, status: "ok", detail });

export function warning(check: string, detail: string, fix: string): Finding {
  return { check, status: "warning", detail, fix };
}

export function failed(check: string, detail: string, fix: string): Finding {
  return { check, status: "failed", detail, fix };
}

export const RUN_SETUP = "run `sevdesk-mcp setup CLIENT`";
