/** Tests form and check digits of an IBAN in upper case and without spaces. */
export function isIban(iban: string): boolean {
  if (!/^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(iban)) return false;
  const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((sign) => parseInt(sign, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}
