/** Compares accounts as statements write them: an IBAN, `bank code/number` or a bare number. */

interface Identity {
  iban?: string;
  bankCode?: string;
  /** Without leading zeros. */
  number?: string;
}

const stripZeros = (digits: string): string => digits.replace(/^0+/, "");

function identify(account: string): Identity {
  // MT940 appends the currency.
  const text = account.toUpperCase().replace(/[\s.]/g, "").replace(/(?<=\d)\/?[A-Z]{3}$/, "");
  const [prefix = "", last = prefix] = text.split("/");
  const [, country, bankCode, number] = /^(DE\d\d)?(\d{8})(\d{10})$/.exec(last) ?? [];
  if (number) return { iban: country && last, bankCode, number: stripZeros(number) };
  if (/^[A-Z]{2}\d\d[A-Z\d]{6,30}$/.test(last)) return { iban: last };
  if (!/^\d+$/.test(last)) return {};
  return { bankCode: /^\d{8}\//.test(text) ? prefix : undefined, number: stripZeros(last) };
}

/** The IBAN that a statement names. One computed from a bank code is wrong at some banks. */
export function ibanIn(account: string | null): string | undefined {
  return identify(account ?? "").iban;
}

/** `undefined` where one of the two is missing or a mere label. */
export function isSameAccount(one: string | null, other: string | null): boolean | undefined {
  const [a, b] = [identify(one ?? ""), identify(other ?? "")];
  if (a.iban && b.iban) return a.iban === b.iban;
  if (a.number && b.number) {
    // Some banks leave out the two digits of the sub-account.
    const numbered = [b.number, `${b.number}00`].includes(a.number) || `${a.number}00` === b.number;
    return numbered && (!a.bankCode || !b.bankCode || a.bankCode === b.bankCode);
  }
  const [iban, number] = a.iban ? [a.iban, b.number] : [b.iban, a.number];
  return iban && number ? iban.includes(number) : undefined;
}
