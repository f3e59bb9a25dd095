/** What a call may do. Each tier includes those before it. */
export const TIERS = ["read", "write", "commit", "external"] as const;
export type Tier = typeof TIERS[number];

export function allows(held: Tier, needed: Tier): boolean {
  return TIERS.indexOf(held) >= TIERS.indexOf(needed);
}

export function lowestTier(...tiers: Tier[]): Tier {
  return TIERS.find((tier) => tiers.includes(tier)) ?? "read";
}

export function highestTier(...tiers: Tier[]): Tier {
  return TIERS.findLast((tier) => tiers.includes(tier)) ?? "read";
}
