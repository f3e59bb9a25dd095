/** XML by local names. No DTD is read, so no entity is ever expanded or fetched. */
import { SaxesParser } from "saxes";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "./limits.ts";

/** Paths are written in the source, so there are few. */
const STEPS = new Map<string, string[]>();

function stepsOf(path: string): string[] {
  return STEPS.get(path) ?? STEPS.getOrInsert(path, path.split("/"));
}

/** Kept small, as a year's bank statement has millions of them. */
export class XmlNode {
  readonly name: string;
  /** The text directly inside, trimmed. */
  text = "";
  children?: XmlNode[];
  readonly #attributes?: Readonly<Record<string, string>>;

  constructor(name: string, attributes?: Record<string, string>) {
    this.name = name;
    this.#attributes = attributes;
  }

  attribute(name: string): string | undefined {
    return this.#attributes?.[name];
  }

  /** The elements at a path of local names such as `Party/Name`, in document order. */
  all(path: string): XmlNode[] {
    const found: XmlNode[] = [];
    this.#find(stepsOf(path), 0, (node) => !found.push(node));
    return found;
  }

  /** The first element at the first of `paths` that has one. */
  first(...paths: string[]): XmlNode | undefined {
    return this.#first(paths, () => true);
  }

  /** The first text at any of `paths` that is not blank. */
  textAt(...paths: string[]): string | undefined {
    return this.#first(paths, ({ text }) => text !== "")?.text;
  }

  #first(paths: string[], fits: (node: XmlNode) => boolean): XmlNode | undefined {
    for (const path of paths) {
      const node = this.#find(stepsOf(path), 0, fits);
      if (node) return node;
    }
  }

  #find(steps: string[], depth: number, fits: (node: XmlNode) => boolean): XmlNode | undefined {
    if (depth === steps.length) return fits(this) ? this : undefined;
    for (const child of this.children ?? []) {
      const node = child.name === steps[depth] && child.#find(steps, depth + 1, fits);
      if (node) return node;
    }
  }
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function refuse(cause: string): never {
  throw new UserError(`its XML ${cause}.`);
}

/** The root element. Messages continue "Cannot read FILE: ". */
export function parseXml(text: string): XmlNode {
  const document = new XmlNode("");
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
  // The parser's own record of them is a dictionary, which is large and slow to copy.
  let attributes: Record<string, string> | undefined;
  parser.on("attribute", ({ name, value }) => {
    count();
    if (!name.startsWith("xmlns")) (attributes ??= {})[name] = value;
  });
  parser.on("opentag", ({ name }) => {
    count();
    if (open.length > LIMITS.xmlDepth) refuse(`nests deeper than the limit of ${LIMITS.xmlDepth}`);
    const node = new XmlNode(names.getOrInsertComputed(name, localName), attributes);
    attributes = undefined;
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
