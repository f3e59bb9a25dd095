import { assert } from "../../tests/support/assert.ts";
import { readStateDir } from "./state_dir.ts";

Deno.test("the journal lives in the OS's state folder unless another is set", () => {
  const env = { HOME: "/h", LOCALAPPDATA: "C:\\L", SEVDESK_STATE_DIR: " " };
  assert.equal(readStateDir(env, "linux"), "/h/.local/state/sevdesk-mcp");
  assert.equal(readStateDir({ ...env, XDG_STATE_HOME: "/x" }, "linux"), "/x/sevdesk-mcp");
  assert.equal(readStateDir(env, "darwin"), "/h/Library/Application Support/sevdesk-mcp");
  assert.equal(readStateDir(env, "windows"), "C:\\L/sevdesk-mcp");
  assert.equal(readStateDir({ ...env, SEVDESK_STATE_DIR: "/s" }, "linux"), "/s");
  assert.equal(readStateDir({ ...env, SEVDESK_STATE_DIR: "~/s" }, "linux"), "/h/s");
  assert.equal(readStateDir({}, "linux"), undefined);
});
