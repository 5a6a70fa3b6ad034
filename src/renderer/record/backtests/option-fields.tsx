import type { ReactNode } from 'react';
import {
  DEFAULT_CAPITAL,
  backtestOptionsSchema,
  type BacktestOptions,
} from '../../../shared/backtest/request';
import { switchSchema } from '../../../shared/backtest/switches';
import { SWITCH_NAMES } from '../../../shared/backtest/wording';
import { formatDecimal } from '../../../shared/figures';
import { DEFAULT_COSTS } from '../../../shared/record/costs';
import type { FileHints } from '../../../shared/requests';
import { FORMAT_NAMES, formatSchema, type FormatName } from '../../../shared/debate/seats';
import { PRESET_NAMES, type Preset } from '../../../shared/settings/rules';
import { TIMEFRAMES, type Timeframe } from '../../../shared/timeframe';
import { useSettings } from '../../settings/settings-store';
import { Field, Input, Select, Toggle, checked, readAmount, readNumber } from '../../ui/fields';
import { changeOptions, useDraft } from './form-store';

type TypedOption = 'every' | 'horizonDays' | 'capital' | 'feeBps' | 'slippageBps' | 'budgetUsd';

export function OptionField(props: { name: TypedOption; label: string; placeholder: string }): ReactNode {
  const { name, ...shown } = props;
  const value = useDraft(({ options }) => options[name]);
  const read = name === 'capital' || name === 'budgetUsd' ? readAmount : readNumber;
  return (
    <Field
      {...shown}
      inputMode="decimal"
      value={String(value ?? '')}
      onCommit={async (text) => {
        const schema = backtestOptionsSchema.shape[name];
        changeOptions({ [name]: checked<unknown>(schema, text === '' ? undefined : read(text)) });
      }}
    />
  );
}

export function OptionToggle(props: { name: 'blind' | 'shorts' | 'plainCall'; label: string }): ReactNode {
  const { name, label } = props;
  const isOn = useDraft(({ options }) => options[name] ?? false);
  return <Toggle label={label} checked={isOn} onChange={(on) => changeOptions({ [name]: on })} />;
}

function DateField({ name, label }: { name: 'from' | 'to'; label: string }): ReactNode {
  const value = useDraft(({ options }) => options[name]);
  return (
    <Input
      label={label}
      type="date"
      max="9999-12-31"
      value={value ?? ''}
      onChange={(date) => changeOptions({ [name]: date || undefined })}
    />
  );
}

function ReadingFields(): ReactNode {
  const { hints, options } = useDraft();
  const change = (hint: FileHints): void => useDraft.setState({ hints: { ...hints, ...hint } });
  return (
    <details>
      <summary>Bars, and how files are read</summary>
      <div className="terms">
        <Select<Timeframe | ''>
          label="Bars"
          value={options.timeframe ?? ''}
          options={[['', "1d, or the file's"], ...TIMEFRAMES]}
          onChange={(timeframe) => changeOptions({ timeframe: timeframe || undefined })}
        />
        <Select<NonNullable<FileHints['dateOrder']> | ''>
          label="Date order"
          value={hints.dateOrder ?? ''}
          options={{ '': 'Automatic', dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' }}
          onChange={(order) => change({ dateOrder: order || undefined })}
        />
        <Select<NonNullable<FileHints['decimal']> | ''>
          label="Decimal mark"
          value={hints.decimal ?? ''}
          options={{ '': 'Automatic', point: 'Point', comma: 'Comma' }}
          onChange={(mark) => change({ decimal: mark || undefined })}
        />
      </div>
    </details>
  );
}

export function OptionFields({ withModels }: { withModels: boolean }): ReactNode {
  const { format, rules, off = [] }: BacktestOptions = useDraft(({ options }) => options);
  const saved = useSettings().rules.preset;
  return (
    <>
      <div className="terms">
        <DateField name="from" label="From" />
        <DateField name="to" label="To" />
        <Select<FormatName | ''>
          label="Format"
          value={format ?? ''}
          options={[
            ['', 'Automatic'],
            ...formatSchema.options.map((name) => [name, FORMAT_NAMES[name]] as const),
          ]}
          onChange={(name) => changeOptions({ format: name || undefined })}
        />
        <Select<Preset>
          label="Rules"
          value={rules ?? saved}
          options={PRESET_NAMES}
          onChange={(preset) => changeOptions({ rules: preset })}
        />
        <OptionField
          name="every"
          label="Bars between decisions"
          placeholder={withModels ? "A horizon's worth" : '1'}
        />
        <OptionField name="horizonDays" label="Horizon in days" placeholder="7 for crypto, 30 for stocks" />
        <OptionField
          name="capital"
          label="Capital, shared equally"
          placeholder={formatDecimal(DEFAULT_CAPITAL)}
        />
        <OptionField name="feeBps" label="Fee, in basis points" placeholder={String(DEFAULT_COSTS.feeBps)} />
        <OptionField
          name="slippageBps"
          label="Slippage, in basis points"
          placeholder={String(DEFAULT_COSTS.slippageBps)}
        />
      </div>
      <div className="row switches" role="group" aria-label="Switches">
        {switchSchema.options.map((name) => (
          <Toggle
            key={name}
            label={`Use ${SWITCH_NAMES[name]}`}
            checked={!off.includes(name)}
            onChange={(on) =>
              changeOptions({ off: on ? off.filter((other) => other !== name) : [...off, name] })
            }
          />
        ))}
        <OptionToggle name="shorts" label="Allow shorts" />
        <OptionToggle name="blind" label="Blind: hide the name and dates" />
      </div>
      <ReadingFields />
    </>
  );
}
