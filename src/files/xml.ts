/** XML by local names. No DTD is read, so no entity is ever expanded or fetched. */
import { parseXml as parseDocument, XmlElement, XmlError } from "@rgrove/parse-xml";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "./limits.ts";

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

export class XmlNode {
  readonly #element: XmlElement;

  constructor(element: XmlElement) {
    this.#element = element;
  }

  get name(): string {
    return localName(this.#element.name);
  }

  /** All text inside, trimmed. */
  get text(): string {
    return this.#element.text.trim();
  }

  attribute(name: string): string | undefined {
    return this.#element.attributes[name];
  }

  /** The elements at a path of local names such as `Party/Name`, in document order. */
  all(path: string): XmlNode[] {
    let found = [this.#element];
    for (const name of path.split("/")) {
      found = found.flatMap(({ children }) =>
        children.filter((child): child is XmlElement =>
          child instanceof XmlElement && child.name.endsWith(name) && localName(child.name) === name
        )
      );
    }
    return found.map((element) => new XmlNode(element));
  }

  /** The first element at the first of `paths` that has one. */
  first(...paths: string[]): XmlNode | undefined {
    return paths.values().flatMap((path) => this.all(path)).next().value;
  }

  /** The first text at any of `paths` that is not blank. */
  textAt(...paths: string[]): string | undefined {
    return paths.values().flatMap((path) => this.all(path)).map(({ text }) => text).find(Boolean);
  }
}

const SECTION_ENDS: Record<string, string> = { "<!--": "-->", "<![CDATA[": "]]>", "<?": "?>" };

/** Measures the markup before the parser builds anything from it. */
function checkShape(text: string): void {
  const marks = /<!--|<!\[CDATA\[|<\?|<!|<\/?|\/>|=\s*["']/g;
  let depth = 0;
  let nodes = 0;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const [mark] = match;
    const end = SECTION_ENDS[mark];
    if (end) {
      marks.lastIndex = text.indexOf(end, marks.lastIndex) + 1;
      // The parser names the section that never ends.
      if (marks.lastIndex === 0) return;
    }
    if (mark === "<!") {
      throw new UserError("its XML has a DOCTYPE, which is not accepted. Ask for it without one.");
    }
    if (mark === "</" || mark === "/>") depth--;
    else nodes++;
    if (mark === "<" && ++depth > LIMITS.xmlDepth) {
      throw new UserError(`its XML is nested deeper than the limit of ${LIMITS.xmlDepth} levels.`);
    }
    if (nodes > LIMITS.xmlNodes) {
      throw new UserError(`its XML has more nodes than the limit of ${LIMITS.xmlNodes}. Split it.`);
    }
  }
}

/** The root element. Messages continue "Cannot read FILE: ". */
export function parseXml(text: string): XmlNode {
  checkShape(text);
  try {
    const { root } = parseDocument(text.trimStart());
    if (root) return new XmlNode(root);
    throw new UserError("its XML has no root element.");
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new UserError(`its XML is broken: ${error.message.split("\n")[0]}. Get the file again.`);
  }
}
