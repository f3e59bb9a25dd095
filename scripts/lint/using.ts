/**
 * `deno bundle --minify` may inline a `using` variable that is read once, and then never disposes
 * of it. Tests run the source, so only the built program would leak.
 */
import { fileURLToPath } from "node:url";

const BUNDLED = fileURLToPath(new URL("../../src/", import.meta.url));

function isRead(name: Deno.lint.Identifier): boolean {
  const { parent } = name;
  if (parent.type === "MemberExpression") return parent.computed || parent.object === name;
  return parent.type !== "Property" || parent.computed || parent.value === name;
}

function create(context: Deno.lint.RuleContext): Deno.lint.LintVisitor {
  if (!context.filename.startsWith(BUNDLED) || context.filename.endsWith("_test.ts")) return {};
  const declarations: Deno.lint.VariableDeclaration[] = [];
  const names: Deno.lint.Identifier[] = [];
  const readsOf = ({ name, range }: Deno.lint.Identifier, scopeEnd: number): number =>
    names.filter((other) =>
      other.name === name && other.range[0] >= range[1] && other.range[1] <= scopeEnd
    ).length;
  return {
    VariableDeclaration: (node) => void (node.kind.endsWith("using") && declarations.push(node)),
    Identifier: (node) => void (isRead(node) && names.push(node)),
    "Program:exit"() {
      for (const { declarations: variables, parent } of declarations) {
        for (const { id } of variables) {
          if (id.type !== "Identifier" || readsOf(id, parent.range[1]) !== 1) continue;
          const message =
            `The bundler may drop the disposal of \`${id.name}\`, which is read once.`;
          context.report({ node: id, message, hint: "Dispose of it in a `finally` block." });
        }
      }
    },
  };
}

export default {
  name: "bundle",
  rules: { "using-read-once": { create } },
} satisfies Deno.lint.Plugin;
