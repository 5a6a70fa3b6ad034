/** Without what would drive a terminal or reorder the text around it. Tabs and line feeds stay. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}
