import type { ReactNode } from 'react';
import { useDossier } from '../dossier-scope';
import { Exhibits } from './exhibits';

/** The headlines behind the regime, where no News seat presents them. */
export function NewsCard(): ReactNode {
  const exhibits = useDossier().dossier.desks.news?.exhibits ?? [];
  if (exhibits.length === 0) return null;
  return (
    <section className="card desk" aria-label="News">
      <Exhibits exhibits={exhibits} />
    </section>
  );
}
