const REWORDINGS: [flag: RegExp, control: string][] = [
  [/say which with --(date-order|decimal) .*$/, 'say which it is.'],
  [/; (say which|take that back) with --jump "[^"]*"( or --jump "[^"]*")*/, ''],
  [/--date-order that you gave/, 'date order that you chose'],
  [/--decimal that you gave/, 'decimal mark that you chose'],
  [/give headlines with --news/, 'attach a headline file under Options'],
  [/give --as with one of .*$/, 'choose the series that it holds.'],
  [/leave out --as/, 'let the file tell its series'],
  [/see "rostrum series import"/, 'import one in Settings'],
  [/with "rostrum series import"/, 'in Settings'],
  [/--exchange chooses one/, 'the Exchange list chooses one'],
  [/debate a price file with --prices/, 'open a price file'],
  [/ \(or, in a terminal, with [^)]*\)/, ''],
];

/** The window has controls where the terminal has flags. */
export function withoutFlags(message: string): string {
  return REWORDINGS.reduce((text, [flag, control]) => text.replace(new RegExp(flag, 'g'), control), message);
}
