import type { Dossier } from '../../../../shared/dossier/dossier';
import type { Terms } from '../../../../shared/debate/events';
import type { ModelChoice } from '../../../../shared/models';
import type { Database } from '../../../store/database';

export function scorerOf({ provider, baseUrl, model }: ModelChoice): string {
  return JSON.stringify([provider, baseUrl, model]);
}

/** What each model has said of each headline, so that none is paid for twice. */
export class ScoreStore {
  constructor(private readonly database: Database) {}

  /** The dossier with what the News seat's model already knows. The sentiment facts still come from the word list. */
  recall(dossier: Dossier, { format, seating, calls }: Terms): Dossier {
    const { news, symbol } = dossier;
    if (!news || format !== 'war-room' || !seating.news || calls.fresh) return dossier;
    const scorer = scorerOf(seating.news);
    const find = this.database
      .prepare<string[], number>(
        'SELECT score FROM news_scores WHERE scorer = ? AND symbol = ? AND title = ?',
      )
      .pluck();
    const scores = news.headlines.map(({ title }) => find.get(scorer, symbol, title) ?? null);
    return { ...dossier, news: { ...news, recalled: { scorer, scores } } };
  }

  keep({ news, symbol }: Dossier, { seating }: Terms): void {
    if (!news || !seating.news) return;
    const insert = this.database.prepare(
      'INSERT OR REPLACE INTO news_scores (scorer, symbol, title, score) VALUES (?, ?, ?, ?)',
    );
    for (const { title, modelScore } of news.headlines)
      if (modelScore !== null) insert.run(scorerOf(seating.news), symbol, title, modelScore);
  }
}
