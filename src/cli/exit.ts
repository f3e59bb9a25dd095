export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  /** A write was declined, or only previewed for want of a terminal. */
  notApplied: 3,
  /** A write was applied in part, or its outcome is unknown. */
  incomplete: 4,
} as const;
