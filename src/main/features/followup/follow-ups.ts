import type { AnySession } from '../../../shared/debate/any-session';
import { withLookups, type ToolCall } from '../../../shared/debate/research';
import { seatName } from '../../../shared/debate/seats';
import { badInput, partsOfError } from '../../../shared/errors';
import type { FollowUpView } from '../../../shared/followup/api';
import { lookupsIn, type Course, type FollowUp, type SeatReply } from '../../../shared/followup/follow-up';
import type { QuestionRequest, ThesisRequest } from '../../../shared/followup/requests';
import { findSeat, isSameSymbol } from '../../../shared/harvest/seats';
import { withMessages } from '../../../shared/message';
import type { ModelChoice } from '../../../shared/models';
import { isoTime } from '../../../shared/time';
import { answerWithTools, searchFor, type Consulted } from '../../debate/followup/consult-tools';
import { putToModel } from '../../debate/followup/model-replies';
import { suggestedQuestions } from '../../debate/followup/recognise';
import { answerByQuoting, answerByRules, weighByRules } from '../../debate/followup/rule-replies';
import { addFollowUp, readFollowUps } from '../../debate/followup/store';
import { everySeat, type FollowUpTopic, type Speaker } from '../../debate/followup/topic';
import { formatOf } from '../../debate/formats';
import { ModelFault } from '../../models/models';
import { overridesOf, toolSourcesOf } from '../debates/debate-run';
import type { Engine } from '../engine';
import { readEnded, voicesFor } from './terms';
import { WhatIfs } from './what-ifs';

const PRESIDING = /^(chair|judge|supervisor)$/i;

/** The position that is asked for, or the only one that the text names, or the only one that there is. */
function topicFor(
  session: AnySession,
  { position, text }: { position?: string | undefined; text: string },
): FollowUpTopic {
  const topics = formatOf(session).topics(session);
  if (topics.length === 0)
    throw badInput(`Session ${session.id} debated no position, so there is nobody to ask.`);
  const names = position === undefined ? (text.match(/[A-Z\d][A-Z\d.&-]*[A-Z\d]/g) ?? []) : [position];
  const [found, another] =
    position === undefined && topics.length === 1
      ? topics
      : topics.filter(({ symbol }) => names.some((name) => isSameSymbol(name, symbol)));
  if (found && !another) return found;
  throw badInput(`Say which one position this is about: ${topics.map(({ symbol }) => symbol).join(', ')}.`);
}

function speakerFor(topic: FollowUpTopic, name: string | undefined): Speaker {
  if (name === undefined || PRESIDING.test(name)) return topic.presiding;
  const seats = everySeat(topic).map(({ seat }) => seat);
  const found = findSeat(name, seats);
  const speaker = everySeat(topic).find(({ seat }) => seat === found);
  if (!speaker) throw badInput(`No "${name}" sat in this debate; choose from ${seats.join(', ')}.`);
  return speaker;
}

interface Addressed {
  session: AnySession;
  topic: FollowUpTopic;
  speakers: Speaker[];
  action: Course | null;
}

const CUT_OFF = 'Rostrum was closed before the answer came; ask again.';

/** Puts the user's questions and theses to a stored session's panel. Only a model's answer needs the network. */
export class FollowUps {
  readonly whatIfs: WhatIfs;
  private readonly closing = new AbortController();
  private readonly inFlight = new Set<Promise<FollowUp>>();

  constructor(private readonly parts: Engine) {
    this.whatIfs = new WhatIfs(parts);
  }

  view(id: string): FollowUpView {
    const { database, log } = this.parts;
    const session = readEnded(this.parts, id);
    const topics = formatOf(session).topics(session);
    const followUps = readFollowUps(database, id);
    return {
      topics: topics.map((topic) => ({
        position: topic.position,
        facts: topic.asset
          ? withLookups(topic.asset.session.dossier, lookupsIn(followUps)).facts
          : topic.facts,
        missing: topic.missing,
        messages: topic.messages,
        seats: everySeat(topic).map((speaker) => ({
          seat: speaker.seat,
          suggested: suggestedQuestions(topic, speaker),
        })),
      })),
      courses: [...(topics[0]?.courses ?? [])],
      seating: voicesFor(this.parts, session, {}).seating,
      followUps,
      whatIfs: log.whatIfsOf(id).toReversed(),
      changeable: formatOf(session).changeable(session),
    };
  }

  async ask(request: QuestionRequest, signal?: AbortSignal): Promise<FollowUp> {
    const session = readEnded(this.parts, request.id);
    const topic = topicFor(session, request);
    return this.put(
      { session, topic, speakers: [speakerFor(topic, request.seat)], action: null },
      request,
      signal,
    );
  }

  async thesis(request: ThesisRequest, signal?: AbortSignal): Promise<FollowUp> {
    const session = readEnded(this.parts, request.id);
    const topic = topicFor(session, request);
    const { action } = request;
    if (!topic.courses.includes(action)) {
      throw badInput(`This debate does not decide on ${action}; choose from ${topic.courses.join(', ')}.`);
    }
    if (topic.speakers.length === 0)
      throw badInput(`Nobody spoke in session ${session.id}; resume it first.`);
    return this.put({ session, topic, speakers: topic.speakers, action }, request, signal);
  }

  /** Stops the calls in flight. Each follow-up is kept, with the answers that had come. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.inFlight);
  }

  private put(addressed: Addressed, request: QuestionRequest, signal?: AbortSignal): Promise<FollowUp> {
    const stop = AbortSignal.any([this.closing.signal, ...(signal ? [signal] : [])]);
    const replying = this.collectReplies(addressed, request, stop).finally(() =>
      this.inFlight.delete(replying),
    );
    this.inFlight.add(replying);
    return replying;
  }

  private async collectReplies(
    { session, topic, speakers, action }: Addressed,
    request: QuestionRequest,
    signal: AbortSignal,
  ): Promise<FollowUp> {
    const { database, clock, models, log } = this.parts;
    const askedAt = isoTime(clock.now());
    const { seating, calls } = voicesFor(this.parts, session, request);
    const panel = Object.values(seating).filter((voice) => voice !== null);
    // A question may well suppose something; a thesis states it.
    const said = topic.check({
      text: request.text,
      byUser: true,
      hypothetical: action === null && /\bif\b/i.test(request.text),
    });
    const asked = { said, action, earlier: readFollowUps(database, session.id) };

    // The judge is code in the debate, and so has no voice of its own.
    const voiceOf = ({ seat }: Speaker): ModelChoice | null | undefined =>
      Object.hasOwn(seating, seat) ? seating[seat] : request.panel ? request.panel.model : panel[0];
    const spent = request.budgetUsd === undefined ? undefined : models.usage(session.id);
    const voices = speakers.map((speaker) => voiceOf(speaker) ?? null);
    models.requireKeepableBudget(calls.budgetUsd, voices, spent);
    // An imported session's file could name any symbol or document, so it gets no tools.
    const tools =
      topic.asset && action === null && !log.isImported(session.id)
        ? { session: topic.asset.session, sources: toolSourcesOf(this.parts, session.id) }
        : null;
    const reply = async (speaker: Speaker): Promise<SeatReply> => {
      const choice = voiceOf(speaker);
      if (action && (!choice || speaker.abstained)) return weighByRules(topic, speaker, action);
      // A role sees only its own field.
      const own = speaker.role ? null : tools;
      if (!choice) {
        const byRules = answerByRules(topic, speaker, said.text);
        if (byRules.status !== 'declined' || !own) return byRules;
        return (
          answerByQuoting(topic, speaker, await searchFor(said.text, own.session, own.sources)) ?? byRules
        );
      }
      const ask = (consulted: Consulted): Promise<SeatReply | ToolCall[]> =>
        models.ask({
          ...putToModel(topic, speaker, asked, choice, consulted),
          choice,
          panel,
          // So the debate's cap covers its follow-ups, and their prompts are shown and erased with its own.
          sessionId: session.id,
          turn: { seat: `${seatName(speaker.seat)} (follow-up)`, round: null },
          fresh: false,
          sample: 0,
          overrides: overridesOf(calls),
          signal,
          onProgress: () => {},
        });
      try {
        return await answerWithTools(said.text, choice, own, ask);
      } catch (error) {
        if (!(error instanceof ModelFault) && !this.closing.signal.aborted) throw error;
        const { message, fault } =
          error instanceof ModelFault ? error : { message: CUT_OFF, fault: undefined };
        const sections = [{ title: null, lines: [message] }];
        return {
          seat: speaker.seat,
          model: choice.model,
          status: 'failed',
          stance: null,
          sections,
          fault,
          ...withMessages([partsOfError(error)]),
        };
      }
    };

    const replies = speakers.map(reply);
    // Every call must have settled its charge before this ends, even if one of them is thrown out.
    await Promise.allSettled(replies);
    const followUp = {
      askedAt,
      position: topic.position,
      said,
      action,
      replies: await Promise.all(replies),
    };
    // It may have been deleted while the model spoke.
    log.atomically(() => addFollowUp(database, log.summary(session.id).id, followUp));
    return followUp;
  }
}
