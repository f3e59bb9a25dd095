/** Decides which claims each bank line pays. No claim is given more than it asks. */
import { addTo, oldestFirst } from "../../core/collections.ts";
import { dueFrom } from "./amounts.ts";
import { type ClaimIndex, indexClaims } from "./claim_index.ts";
import { bestFirst, type Proposal, proposalsFor } from "./proposals.ts";
import { findReturns } from "./returns.ts";
import type { Claim, Confidence, Line, Match, Share } from "./types.ts";

const LIKELY_SCORE = 6;
/** The points by which a proposal must beat every rival. */
const LEAD = { certain: 4, likely: 2 };

interface Assignment<C extends Claim> {
  ofLine: Map<Line, Proposal<C>>;
  ofClaim: Map<C, Proposal<C>[]>;
}

/** The fraction of its claim that a share uses up. Lines may differ in currency. */
function portion(line: Line, share: Share): number {
  return share.settles ? 1 : share.amount / dueFrom(line, share.claim);
}

function assign<C extends Claim>(ranked: readonly Proposal<C>[]): Assignment<C> {
  const assignment: Assignment<C> = { ofLine: new Map(), ofClaim: new Map() };
  const used = new Map<C, number>();
  for (const proposal of ranked) {
    const { line, shares } = proposal;
    const after = (share: Share<C>): number => (used.get(share.claim) ?? 0) + portion(line, share);
    if (assignment.ofLine.has(line) || shares.some((share) => after(share) > 1 + 1e-12)) continue;
    assignment.ofLine.set(line, proposal);
    for (const share of shares) {
      used.set(share.claim, after(share));
      addTo(assignment.ofClaim, share.claim, proposal);
    }
  }
  return assignment;
}

/**
 * The rivals of each accepted proposal, best first. A rejected proposal rivals those that took its line or
 * its claims, unless yet another of them explains it away by fitting clearly better.
 */
function findRivals<C extends Claim>(
  ranked: readonly Proposal<C>[],
  { ofLine, ofClaim }: Assignment<C>,
): Map<Proposal<C>, Proposal<C>[]> {
  const rivals = new Map<Proposal<C>, Proposal<C>[]>();
  for (const proposal of ranked) {
    const own = ofLine.get(proposal.line);
    const covered = ({ claim }: Share<C>): boolean =>
      own?.shares.some((share) => share.claim === claim) ?? false;
    if (proposal.shares.every(covered)) continue;
    const winners = proposal.shares.flatMap(({ claim }) => ofClaim.get(claim) ?? [])
      .concat(own ?? []);
    if (winners.some(({ score }) => score >= proposal.score + LEAD.certain)) continue;
    for (const winner of winners) addTo(rivals, winner, proposal);
  }
  return rivals;
}

function numbersOf({ shares }: Proposal<Claim>): string {
  return shares.slice(0, 3).map(({ claim }) => claim.number ?? `the one of ${claim.date}`)
    .join(" + ");
}

function confidenceOf(proposal: Proposal<Claim>, rival?: Proposal<Claim>): Confidence {
  if (proposal.conclusive) return rival ? "likely" : "certain";
  // With two lines for one claim, it is paid either way.
  const lead = proposal.score - (rival?.line === proposal.line ? rival.score : 0);
  return proposal.score >= LIKELY_SCORE && lead >= LEAD.likely ? "likely" : "possible";
}

function toMatch<C extends Claim>(proposal: Proposal<C>, rivals: Proposal<C>[] = []): Match<C> {
  const { line, shares, reasons } = proposal;
  const rival = rivals.find((other) => other.line === line) ?? rivals[0];
  const doubt = rival &&
    `${rival.line === line ? numbersOf(rival) : `line ${rival.line.transaction.id}`} fits too`;
  return {
    line,
    confidence: confidenceOf(proposal, rival),
    explained: proposal.score >= LIKELY_SCORE,
    shares,
    reasons: doubt ? [...reasons, doubt] : reasons,
  };
}

/** A line whose best proposal went to another may be a double payment, so it says where. */
function unmatched<C extends Claim>(
  line: Line,
  best: Proposal<C> | undefined,
  { ofClaim }: Assignment<C>,
): Match<C> {
  const [taker] = best?.shares.flatMap(({ claim }) => ofClaim.get(claim) ?? []) ?? [];
  const reasons = best && taker && best.score >= LIKELY_SCORE
    ? [`fits ${numbersOf(best)}, which line ${taker.line.transaction.id} pays`]
    : [];
  return { line, explained: false, shares: [], reasons };
}

/** One match for each line, in their order. Pass all lines and claims, or rivals go unseen. */
export function matchLines<C extends Claim>(
  lines: readonly Line[],
  claims: readonly C[],
): Match<C>[] {
  return matchIndexed(lines, indexClaims(claims));
}

/** Money in and money out never compete, so `signs` may spare the work for one of them. */
export function matchIndexed<C extends Claim>(
  lines: readonly Line[],
  index: ClaimIndex<C>,
  signs: ReadonlySet<number> = new Set([1, -1]),
): Match<C>[] {
  const returns = findReturns(lines);
  const proposals = new Map(
    lines.filter((line) => signs.has(Math.sign(line.left)) && !returns.has(line)).map((
      line,
    ) => [line, proposalsFor(line, index)]),
  );
  const ranked = [...proposals.values()].flat().sort((a, b) =>
    bestFirst(a, b) || oldestFirst(a.line.transaction, b.line.transaction)
  );
  const assignment = assign(ranked);
  const rivals = findRivals(ranked, assignment);
  return lines.map((line) => {
    const undone = returns.get(line)?.transaction.id;
    if (undone) {
      return {
        line,
        explained: false,
        shares: [],
        reasons: [`returned payment, with line ${undone}`],
      };
    }
    const proposal = assignment.ofLine.get(line);
    return proposal
      ? toMatch(proposal, rivals.get(proposal))
      : unmatched(line, proposals.get(line)?.[0], assignment);
  });
}
