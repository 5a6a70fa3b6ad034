import type { ReactNode } from 'react';
import { Section } from '../../settings/section';
import { PanelFields } from './panel-fields';
import { ProfileFields } from './profile-fields';

export function HarvestSections(): ReactNode {
  return (
    <>
      <Section
        title="Tax profile"
        about="Where a figure is not given, the plan says what it assumed. Each country keeps its own figures."
      >
        <ProfileFields />
      </Section>
      <Section
        title="Harvest panel"
        about="Tax, risk, market and growth always sit. Their weights and thresholds are with the other rules. Roles of your own join them from the next section."
      >
        <PanelFields />
      </Section>
    </>
  );
}
