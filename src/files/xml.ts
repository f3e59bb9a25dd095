/** XML by local names. No DTD is read, so no entity is ever expanded or fetched. */
import { SaxesParser } from "saxes";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "./limits.ts";

/** Kept small, as a year's bank statement has millions of them. */
export class XmlNode {
  readonly name: string;
  /** The text directly inside, trimmed. */
  text = "";
  children?: XmlNode[];
  readonly #attributes?: [string, string][];

  constructor(name: string, attributes: [string, string][]) {
    this.name = name;
    if (attributes.length > 0) this.#attributes = attributes;
  }

  attribute(name: string): string | undefined {
    return this.#attributes?.find(([key]) => key === name)?.[1];
  }

  /** The elements at a path of local names such as `Party/Name`, in document order. */
  all(path: string): XmlNode[] {
    let found: XmlNode[] = [this];
    for (const name of path.split("/")) {
      const parents = found;
      found = [];
      for (const { children = [] } of parents) {
        for (const child of children) if (child.name === name) found.push(child);
      }
    }
    return found;
  }

  /** The first element at the first of `paths` that has one. */
  first(...paths: string[]): XmlNode | undefined {
    return this.#find(paths, () => true);
  }

  /** The first text at any of `paths` that is not blank. */
  textAt(...paths: string[]): string | undefined {
    return this.#find(paths, ({ text }) => text !== "")?.text;
  }

  #find(paths: string[], fits: (node: XmlNode) => boolean): XmlNode | undefined {
    for (const path of paths) {
      const node = this.all(path).find(fits);
      if (node) return node;
    }
  }
}

function refuse(cause: string): never {
  throw new UserError(`its XML ${cause}.`);
}

/** The root element. Messages continue "Cannot read FILE: ". */
export function parseXml(text: string): XmlNode {
  const document = new XmlNode("", []);
  const open = [document];
  const names = new Map<string, string>();
  let nodes = 0;
  const count = (): void => {
    if (++nodes > LIMITS.xmlNodes) refuse(`has more than the limit of ${LIMITS.xmlNodes} nodes`);
  };
  const addText = (piece: string): void => {
    const node = open.at(-1) ?? document;
    if (!node.children) node.text += piece;
  };
  const parser = new SaxesParser();
  parser.on(
    "error",
    ({ message }) => refuse(`is broken at ${message.replace(/\.$/, "")}. Get the file again`),
  );
  parser.on("doctype", () => refuse("has a DOCTYPE, which is not accepted"));
  parser.on("attribute", count);
  parser.on("opentag", ({ name, attributes }) => {
    count();
    if (open.length > LIMITS.xmlDepth) refuse(`nests deeper than the limit of ${LIMITS.xmlDepth}`);
    const local = names.getOrInsertComputed(name, () => name.slice(name.indexOf(":") + 1));
    const node = new XmlNode(local, Object.entries(attributes));
    const parent = open.at(-1) ?? document;
    if (parent.children) parent.children.push(node);
    else parent.children = [node];
    open.push(node);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const node = open.pop() ?? document;
    node.text = node.text.trim();
  });
  parser.write(text.trimStart()).close();
  return document.children?.[0] ?? refuse("has no root element");
}
