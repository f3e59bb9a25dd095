/** Every way in which one bank line may pay the claims, each with its score. */
import { daysBetween } from "../../core/day.ts";
import { sumOf } from "../../core/money.ts";
import { plainCode } from "../../core/text.ts";
import { dueFrom, fitAmount, isInstalment, mostPoints, POINTS, subsetsOf } from "./amounts.ts";
import { type ClaimIndex, type Entry, WINDOW } from "./claim_index.ts";
import { NAMED, naming, readReference } from "./numbers.ts";
import { KNOWN_BY } from "./parties.ts";
import { type Claim, type Evidence, type Line, NO_EVIDENCE, type Share } from "./types.ts";

export interface Proposal<C extends Claim> {
  line: Line;
  shares: Share<C>[];
  score: number;
  /** Breaks ties, lowest first. */
  order: number;
  /** Whether the evidence suffices for `certain`, rivals aside. */
  conclusive: boolean;
  reasons: string[];
}

interface Candidate<C extends Claim> extends Entry<C> {
  named: Evidence;
  payer: Evidence;
  /** Days from the claim's date to the line's. */
  age: number;
}

const MIN_SCORE = 4;
/** A card is often charged some days before the invoice is written. */
const LEAD_DAYS = { usual: 7, named: 90 };
const PREPAID: Evidence = { points: -2, reason: "paid before its date" };
const STRANGER: Evidence = { points: -2, reason: "name or IBAN of another contact" };
const ONLY_ONE: Evidence = { points: 1, reason: "their only open document" };
/** Beyond this, an equal amount with nothing else for it is a coincidence. */
const AMOUNT_ONLY_DAYS = 90;
const MAX_COMBINED = 12;
const MAX_PROPOSALS = 16;

function candidatesOf<C extends Claim>(line: Line, index: ClaimIndex<C>): Candidate<C>[] {
  const { transaction, left } = line;
  const reference = readReference(transaction.purpose, index.isWhole);
  const payers = index.parties.find(transaction, reference.customerNumbers);
  const identified = payers.values().some(({ points }) => points >= KNOWN_BY.name.points);
  const iban = plainCode(transaction.iban);
  const payerOf = ({ party, claim }: Entry<C>): Evidence => {
    const sign = payers.get(party) ?? (identified ? STRANGER : NO_EVIDENCE);
    // Namesakes are one party, but the IBAN belongs to one of them.
    const namesake = sign === KNOWN_BY.iban &&
      !claim.party.ibans.some((own) => own === iban || plainCode(own) === iban);
    return namesake ? KNOWN_BY.name : sign;
  };
  const entries = new Set(index.withAmount(line));
  const add = (entry: Entry<C>): unknown => entries.add(entry);
  for (const key of reference.mentions.keys()) index.withNumber(line, key).forEach(add);
  for (const party of payers.keys()) {
    const near = index.ofParty(line, party);
    near.forEach(add);
    // So few are all that the party has.
    if (near.length < WINDOW.before) continue;
    for (let cents = -1; cents <= 1; cents++) {
      index.settledBy(line, party, left + cents).forEach(add);
    }
  }
  const candidates: Candidate<C>[] = [];
  for (const entry of entries) {
    const { claim, keys, party, rank } = entry;
    const named = naming(reference, keys);
    const age = claim.date && transaction.date ? daysBetween(claim.date, transaction.date) : 0;
    const lead = named.points >= NAMED.labelled.points ? LEAD_DAYS.named : LEAD_DAYS.usual;
    if (dueFrom(line, claim) === 0 || age < -lead) continue;
    candidates.push({ claim, keys, party, rank, named, payer: payerOf(entry), age });
  }
  candidates.sort((a, b) => a.rank - b.rank);
  // A number that fits as it is written is no typo for another.
  const asWritten = candidates.some(({ claim, named, payer }) =>
    named.points >= NAMED.bare.points && payer !== STRANGER &&
    dueFrom(line, claim) === Math.abs(left)
  );
  for (const row of candidates) if (asWritten && row.named === NAMED.slip) row.named = NO_EVIDENCE;
  return candidates;
}

/**
 * A payment that does not say which debt it is for pays the oldest (§ 366 (2) BGB). A debit is
 * mostly collected for the latest bill, and seldom in advance.
 */
function orderOf(line: Line, { rank, age }: Candidate<Claim>): number {
  if (line.left > 0) return rank;
  return age < 0 ? 14 - 3 * age : age;
}

function weakest(signs: readonly Evidence[]): Evidence {
  return signs.reduce((a, b) => b.points < a.points ? b : a);
}

function propose<C extends Claim>(
  line: Line,
  group: readonly Candidate<C>[],
  index: ClaimIndex<C>,
  extra: Evidence = NO_EVIDENCE,
): Proposal<C> {
  const fit = fitAmount(line, group.map(({ claim }) => claim), (amount) => {
    const credit = -Math.sign(line.left) * amount;
    return index.settledBy(line, group[0]?.party ?? "", credit)
      .find(({ claim }) => claim.due[line.currency] === credit)?.claim;
  });
  const names = group.map((candidate) => candidate.named);
  // "RE-1042 u. a." names one of several, which is no sign against the others.
  const partly = names.some(({ points }) => points > 0) && weakest(names).points <= 0;
  const named = partly ? { points: 2, reason: "some of the numbers" } : weakest(names);
  const payer = weakest(group.map((candidate) => candidate.payer));
  const early = group.some(({ age }) => age < -LEAD_DAYS.usual) ? PREPAID : NO_EVIDENCE;
  const signs = [named, payer, fit, early, extra];
  const identified = named === NAMED.whole
    ? payer !== STRANGER
    : named.points >= NAMED.bare.points && payer.points >= KNOWN_BY.name.points;
  return {
    line,
    shares: fit.shares,
    score: sumOf(signs, (sign) => sign.points),
    order: sumOf(group, (candidate) => orderOf(line, candidate)) / group.length,
    conclusive: identified && fit.points >= POINTS.agreedSkonto && early !== PREPAID,
    reasons: signs.map((sign) => sign.reason).filter((reason) => reason !== undefined),
  };
}

function singles<C extends Claim>(
  line: Line,
  candidates: readonly Candidate<C>[],
  index: ClaimIndex<C>,
): Proposal<C>[] {
  const size = Math.abs(line.left);
  const equal = candidates.filter(({ claim }) => dueFrom(line, claim) === size);
  const theirs = candidates.filter(({ payer }) => payer.points >= KNOWN_BY.name.points);
  // Another amount to a known supplier is far more often another bill than an instalment.
  const instalment = line.left > 0 || isInstalment(line.transaction);
  return candidates.flatMap((candidate) => {
    const { claim, named, payer } = candidate;
    const due = dueFrom(line, claim);
    if (named.points <= 0 && payer.points <= 0) {
      const alone = equal.length === 1 && candidate.age <= AMOUNT_ONLY_DAYS;
      return alone && due === size ? [propose(line, [candidate], index)] : [];
    }
    // Most of a payer's other documents end here, since the line names another number.
    const lone = theirs.length === 1 ? ONLY_ONE.points : 0;
    if (named.points + payer.points + mostPoints(line, claim) + lone < MIN_SCORE) return [];
    const proposal = propose(line, [candidate], index);
    const explained = proposal.score > named.points + payer.points;
    const backed = named === NAMED.whole || (named.points >= NAMED.bare.points && payer.points > 0);
    if (explained || backed) return [proposal];
    if (!instalment || due < size || !theirs.includes(candidate)) return [];
    return [theirs.length === 1 ? propose(line, [candidate], index, ONLY_ONE) : proposal];
  });
}

/** The sets of claims that one transfer may pay together. */
function groups<C extends Claim>(
  line: Line,
  candidates: readonly Candidate<C>[],
): Candidate<C>[][] {
  const adding = (rows: Candidate<C>[]): Candidate<C>[][] => {
    const nearest = rows.toSorted((a, b) => b.named.points - a.named.points || a.age - b.age)
      .slice(0, MAX_COMBINED).sort((a, b) => a.rank - b.rank);
    return subsetsOf(nearest, ({ claim }) => dueFrom(line, claim), Math.abs(line.left), 3);
  };
  if (candidates.length < 2) return [];
  const mentioned = candidates.filter(({ named, payer }) =>
    named.points >= (payer.points > 0 ? NAMED.doubtful : NAMED.labelled).points
  );
  const clear = mentioned.filter(({ named }) => named.points >= NAMED.bare.points);
  const owed = candidates.filter(({ payer, age }) =>
    payer.points >= KNOWN_BY.partOfName.points && age >= 0
  );
  const found = [
    // Vouchers from one template share a number, and naming it does not name them all.
    ...[clear, mentioned].filter((rows) =>
      new Set(rows.map(({ keys }) => keys?.whole)).size === rows.length
    ),
    ...adding(mentioned),
    ...[...Map.groupBy(owed, ({ party }) => party).values()].flatMap(adding),
  ].filter((group) => group.length > 1);
  return [...new Map(found.map((group) => [group.map(({ rank }) => rank).join(), group])).values()];
}

export function bestFirst(a: Proposal<Claim>, b: Proposal<Claim>): number {
  return b.score - a.score || a.order - b.order;
}

export function proposalsFor<C extends Claim>(line: Line, index: ClaimIndex<C>): Proposal<C>[] {
  const candidates = candidatesOf(line, index);
  const together = groups(line, candidates).flatMap((group) => {
    const proposal = propose(line, group, index);
    return proposal.shares.length === group.length ? [proposal] : [];
  });
  return [...together, ...singles(line, candidates, index)]
    .filter(({ score }) => score >= MIN_SCORE).sort(bestFirst).slice(0, MAX_PROPOSALS);
}
