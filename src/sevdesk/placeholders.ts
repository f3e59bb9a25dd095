/** sevDesk replaces words such as `[%IBAN%]` in titles, texts and mails with its own data. */
export function hasPlaceholder(text: string): boolean {
  return /\[%[^%]+%\]/.test(text);
}
