/** The browser's side of `chart_host.ts`. */
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

let bridge;

/** Messages arrive in order, so the answer to a ping shows that the app has dealt with them. */
const settled = () => bridge.request({ method: "ping" });

globalThis.host = {
  async open(html, hostContext) {
    const frame = document.createElement("iframe");
    frame.sandbox = "allow-scripts";
    frame.style = "width: 100%; border: 0; display: block";
    document.body.style.margin = 0;
    document.body.append(frame);
    bridge = new AppBridge(null, { name: "test", version: "1" }, {}, { hostContext });
    bridge.onsizechange = ({ height }) => frame.style.height = `${height}px`;
    const ready = new Promise((resolve) => bridge.oninitialized = resolve);
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    frame.srcdoc = html;
    await ready;
  },
  async answer(args, result) {
    await bridge.sendToolInput({ arguments: args });
    await bridge.sendToolResult(result);
    await settled();
  },
  async change(changes) {
    await bridge.sendHostContextChange(changes);
    await settled();
  },
};
