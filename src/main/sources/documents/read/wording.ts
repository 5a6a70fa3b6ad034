/** The forms of words by which the parts of a financial document are known. */

export const ITEM = /^item\s*(\d{1,2}(?:\.\d\d|[a-k])?)\b\s*[.:—–-]*\s*(.*)$/i;

export const NOTE = /^note\s+(?:\d{1,2}|[a-z])\b\s*[.:—–-]?\s*\p{L}/iu;

export const NOTES = /^notes to\b.{0,50}\bfinancial statements\b.{0,30}$/i;

const STATEMENT =
  /^(?:(?:unaudited|condensed|consolidated|combined|interim|u\.s\.|gaap) )*(?:balance sheets?|(?:income|cash flows?|comprehensive income) statements?|statements? of (?:consolidated )?(?:income|operations|earnings|loss|profit|comprehensive|cash flows?|financial (?:position|condition)|changes in|(?:share|stock)(?:holder|owner)s|equity|redeemable|convertible))/i;

export const isStatementTitle = (text: string): boolean =>
  text.length < 120 && /^\p{Lu}/u.test(text) && STATEMENT.test(text) && !/[.:]$|\s\d{1,3}$/.test(text);

export const UNITS =
  /(?:\bin|\$|€|£|\bUSD|\bEUR)\s?(?:millions?|thousands|billions)\b|\((?:millions|thousands|billions)\b|\b000'?s\b/i;

/** A line of its own that says how to read a table: `(In millions)`, `(Unaudited)`. */
export const isTableNote = (text: string): boolean =>
  text.length < 200 &&
  (/^\(?unaudited\)?$/i.test(text) ||
    (UNITS.test(text) &&
      /^\(.*\)$|^(?:unaudited\W+)?(?:(?:all )?amounts |dollars |\W )?(?:and shares )?in /i.test(text)));

export const PERIOD =
  /\b(?:ended|ending|as (?:of|at)|quarters?|months|weeks|years?|fiscal|Q[1-4]|FY ?\d+|(?:19|20)\d\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d{1,2})\b/i;

/** A period and nothing else: `For the years ended December 31`, `Fiscal 2024`. */
export const isPeriod = (text: string): boolean =>
  text.length < 90 &&
  /^\(?(?:(?:for the )?(?:[\w-]+ ){1,3}ended\b|(?:as (?:of|at) |at )?\p{L}{3,9}\.? \d\d?(?:,|$)|(?:fiscal (?:year )?)?(?:19|20)\d\d:?$)/iu.test(
    text,
  ) &&
  PERIOD.test(text) &&
  !/\.$|\b(?:compared|versus|vs|was|were)\b/i.test(text);

/** A bullet, or the number of a list's entry or of a footnote. */
export const MARKER = /^(?:[•●○◦▪■□·∙‣➢►§*†‡o>–—-]{1,3}|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\[\d\])$/i;

export const BULLET = /^[•●○◦▪■·∙‣➢►]\s*/;

export const endsSentence = (text: string): boolean => /[.!?:;]["”’)]*$/.test(text);
