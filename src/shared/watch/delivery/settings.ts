import { z } from 'zod';
import { scheduleSchema } from '../lists';
import { channelSchema } from './channels';

const { time, zone } = scheduleSchema.options[1].shape;

export const quietHoursSchema = z
  .object({
    from: time,
    to: time,
    /** Null follows the machine's, as a laptop travels. */
    zone: zone.nullable().default(null),
  })
  .refine(({ from, to }) => from !== to, 'Quiet hours must end at another time than they start');
export type QuietHours = z.infer<typeof quietHoursSchema>;

export const telegramChatSchema = z
  .string()
  .trim()
  .regex(/^(-?\d{1,20}|@\w{4,40})$/, "Write the chat's number, such as 123456789, or a channel's @name");

export const deliverySettingsSchema = z.object({
  /** Channels that are set up but are not to be used. */
  off: z.array(channelSchema).max(20).default([]),
  quietHours: quietHoursSchema.nullable().default(null),
  telegramChat: telegramChatSchema.nullable().default(null),
  /** Whether closing the window leaves Rostrum running while something is watched. */
  stayInTray: z.boolean().default(true),
});
export type DeliverySettings = z.infer<typeof deliverySettingsSchema>;

/** By the wall clock in the user's zone, so the hours keep their place when daylight saving starts or ends. */
export function isQuiet(quietHours: QuietHours | null, now: number): boolean {
  if (!quietHours) return false;
  const { from, to, zone } = quietHours;
  const time = new Date(now).toLocaleTimeString('en-GB', {
    timeZone: zone ?? undefined,
    hourCycle: 'h23',
    hour: '2-digit',
    minute: '2-digit',
  });
  return from < to ? time >= from && time < to : time >= from || time < to;
}
