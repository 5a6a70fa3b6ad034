import type { Dossier, Fact } from '../../../shared/dossier';
import { formatValue } from '../../../shared/figures';

/** Outside text goes into a prompt as one quoted line, so that it can't pose as a heading or an instruction. */
export function quoted(text: string, mostCharacters = 600): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return JSON.stringify(
    line.length > mostCharacters ? `${line.slice(0, mostCharacters).toWellFormed()}…` : line,
  );
}

export function factLine(fact: Fact, { timeframe }: Dossier): string {
  return `${fact.id}: ${fact.label.replace(` (${timeframe})`, '')} = ${formatValue(fact)}`;
}

export function assetLines({ symbol, instrument, asOf, timeframe }: Dossier): string[] {
  const name = instrument.name ? `, ${quoted(instrument.name, 80)}` : '';
  const currency = instrument.currency ? `, priced in ${quoted(instrument.currency, 12)}` : '';
  return [
    `Asset: ${quoted(symbol)}${name} (${instrument.assetClass})${currency}`,
    `Today is ${asOf.slice(0, 10)}. Indicators use ${timeframe} bars unless marked.`,
  ];
}

/** The dossier as every seat of a debate sees it. */
export function dossierText(dossier: Dossier): string {
  return [
    ...assetLines(dossier),
    `Regime: ${dossier.regime?.name ?? 'unknown'}`,
    ...dossier.facts.map((fact) => factLine(fact, dossier)),
    `Not available: ${dossier.missing.map(({ what }) => what).join('; ') || 'nothing'}`,
  ].join('\n');
}
