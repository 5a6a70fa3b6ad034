const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu;

export const termsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
