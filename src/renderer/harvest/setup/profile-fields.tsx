import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { FILING_STATUSES } from '../../../shared/choices';
import { GAIN_TERMS, withCarriedLoss, withGain } from '../../../shared/harvest/profile-figures';
import { profileFromFlag, savedProfiles, type TaxProfile } from '../../../shared/portfolio/tax-profile';
import { orpc, useQuery } from '../../engine';
import { refresh } from '../../portfolio/portfolio-store';
import { saveSettings, useSettings } from '../../settings/settings-store';
import { Field, Select, readAmount, readSigned } from '../../ui/fields';
import { InlineError } from '../../ui/states';

const COUNTRIES = [
  ['us', 'United States'],
  ['in', 'India'],
  ['uk', 'United Kingdom'],
  ['flat', 'A flat rate'],
] as const;
const TERM_NAMES = { short: 'Short-term', long: 'Long-term', any: 'Capital', crypto: 'Crypto' };
const FIRST_FLAT_RATE = 'flat:30';

const amend = (change: (profile: TaxProfile) => TaxProfile): Promise<unknown> =>
  saveSettings(({ taxProfile }) => ({ taxProfile: taxProfile && change(taxProfile) }));

function Amount(props: {
  label: string;
  value: string | null | undefined;
  hint?: string;
  signed?: boolean;
  set(profile: TaxProfile, amount: string | null): TaxProfile;
}): ReactNode {
  const { value, signed, set, ...field } = props;
  const read = signed ? readSigned : readAmount;
  return (
    <Field
      {...field}
      placeholder="Not given"
      value={value ?? ''}
      onCommit={(text) => amend((profile) => set(profile, text === '' ? null : read(text)))}
    />
  );
}

function YearFigures({ profile }: { profile: TaxProfile }): ReactNode {
  const { data: taxYear, error } = useQuery(
    orpc.harvest.taxYear.queryOptions({ input: profile, queryKey: ['tax year', profile.country] }),
  );
  if (!taxYear) return <InlineError error={error} />;
  const { year, label } = taxYear;
  const terms = GAIN_TERMS[profile.country];
  return (
    <>
      {terms.map((term) => (
        <Amount
          key={term}
          signed
          label={`${TERM_NAMES[term]} gains made elsewhere in ${label}`}
          hint="Net, and not in your files. A loss has a minus."
          value={profile.gainsElsewhere.find((gain) => gain.year === year && gain.term === term)?.amount}
          set={(stored, amount) => withGain(stored, year, term, amount)}
        />
      ))}
      {terms
        .filter((term) => term !== 'crypto')
        .filter(() => profile.country !== 'flat')
        .map((term) => (
          <Amount
            key={term}
            label={`${TERM_NAMES[term]} losses carried into ${label}`}
            hint="Still usable, as on your last return."
            value={profile.carriedLosses.find((loss) => loss.term === term)?.amount}
            set={(stored, amount) => withCarriedLoss(stored, year, term, amount)}
          />
        ))}
    </>
  );
}

function setCost(part: 'perOrder' | 'percent'): (profile: TaxProfile, amount: string | null) => TaxProfile {
  return (profile, amount) => ({
    ...profile,
    tradingCost: { perOrder: '0', percent: '0', ...profile.tradingCost, [part]: amount ?? '0' },
  });
}

/** The tax profile. It is saved as it is typed, and is the same on the Portfolio screen and in Settings. */
export function ProfileFields(): ReactNode {
  const profile = useSettings().taxProfile;
  const saving = useMutation({
    mutationFn: saveSettings,
    onMutate: () => profile,
    onSuccess({ taxProfile: saved }, _change, before) {
      // These two decide how lots are matched.
      if (saved?.country !== before?.country || saved?.lotMethod !== before?.lotMethod) void refresh();
    },
  });
  const choose = (change: object): void =>
    saving.mutate(({ taxProfile }) => ({ taxProfile: taxProfile && { ...taxProfile, ...change } }));
  return (
    <div className="grid">
      <Select<TaxProfile['country'] | ''>
        label="Tax rules"
        value={profile?.country ?? ''}
        options={profile ? COUNTRIES : [['', 'Choose…'], ...COUNTRIES]}
        onChange={(country) =>
          saving.mutate((settings) => ({
            taxProfile:
              savedProfiles(settings).find((saved) => saved.country === country) ??
              profileFromFlag(country === 'flat' ? FIRST_FLAT_RATE : country),
          }))
        }
      />
      {profile?.country === 'flat' && (
        <Field
          label="Rate (%)"
          value={profile.ratePercent}
          onCommit={(text) => amend((stored) => ({ ...stored, ratePercent: readAmount(text) }))}
        />
      )}
      {profile && profile.country !== 'flat' && (
        <Amount
          label="Taxable income"
          hint="After deductions and allowances, before capital gains."
          value={profile.taxableIncome}
          set={(stored, taxableIncome) => ({ ...stored, taxableIncome })}
        />
      )}
      {profile?.country === 'us' && (
        <>
          <Select
            label="Filing status"
            value={profile.filingStatus ?? ''}
            options={[
              ['', 'Not given'],
              ...FILING_STATUSES.map((status) => [status, status.replaceAll('-', ' ')] as const),
            ]}
            onChange={(status) => choose({ filingStatus: status || null })}
          />
          <Amount
            label="Modified adjusted gross income"
            hint="Before capital gains; for the 3.8% investment tax."
            value={profile.magi}
            set={(stored, magi) => ({ ...stored, magi })}
          />
        </>
      )}
      {profile && (
        <>
          <YearFigures profile={profile} />
          <Amount
            label="Charge for each sale"
            value={profile.tradingCost?.perOrder}
            set={setCost('perOrder')}
          />
          <Amount
            label="Charge on proceeds (%)"
            value={profile.tradingCost?.percent}
            set={setCost('percent')}
          />
        </>
      )}
      {(profile?.country === 'us' || profile?.country === 'flat') && (
        <Select
          label="Past sales took"
          value={profile.lotMethod}
          options={{ fifo: 'The oldest lot first', 'highest-cost': 'The highest cost first' }}
          onChange={(lotMethod) => choose({ lotMethod })}
        />
      )}
      <InlineError error={saving.error} />
    </div>
  );
}
