import Ban from '@lucide/svelte/icons/ban'
import ChartColumn from '@lucide/svelte/icons/chart-column'
import Trophy from '@lucide/svelte/icons/trophy'
import Vote from '@lucide/svelte/icons/vote'
import type { Round } from '../../core/board/voting/rounds'
import { chartIdOf, newSpec } from '../../core/board/voting/spec'
import { t } from '../../core/language/translate'
import type { Command } from '../../editor/commands/command'
import type { Editor } from '../../editor/editor'
import type { Voting } from '../../workshop/voting/voting'
import { chromeMode } from '../chrome/panels'
import { show } from '../chrome/slots'
import { addIcons } from '../commands/icons'
import { confirm } from '../kit/dialogs'
import { toast } from '../kit/toasts'
import { askQuestion, showResults, shownRound, unseenRound } from './results'
import RoundNotice from './RoundNotice.svelte'

function votingCommands(editor: Editor, voting: Voting): Omit<Command, 'section'>[] {
  const { board, view } = editor
  const { open, mayLead } = voting
  const latest = (): Round | undefined => voting.rounds.get().findLast(({ isOpen }) => !isOpen)

  // Neither ending nor cancelling can be undone, so a stray tap must not do them.
  async function end({ id, spec }: Round): Promise<void> {
    const question =
      spec.kind === 'dots'
        ? {
            title: t('End the vote?'),
            message: t('The dots are counted, and everyone sees the result.'),
            action: t('End the vote'),
          }
        : {
            title: t('Reveal the answers?'),
            message: t('The poll ends, and its chart goes onto the board.'),
            action: t('Reveal'),
          }
    if (!(await confirm(question))) return
    voting.close(id)
    // The poll gives up its room on screen first.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
    const chart = board.get(chartIdOf(id))
    if (chart && chromeMode.get() === 'full') view.glideTo(view.fitting(chart, 1.5))
    // On a slide, the chart that is in view says it all.
    else if (!chart?.frame && voting.rounds.get().some((round) => round.id === id))
      await showResults(editor, voting, id)
  }

  async function cancel({ id }: Round): Promise<void> {
    const message = t('Its answers are thrown away, and nobody sees a result.')
    if (await confirm({ title: t('Withdraw the question?'), message, action: t('Withdraw'), danger: true }))
      voting.cancel(id)
  }

  const withRound = (round: Round | null | undefined, act: (round: Round) => Promise<void>): void =>
    void (round && act(round))

  return [
    {
      id: 'work.vote',
      label() {
        const kind = open.get()?.spec.kind
        return !kind ? t('Start a vote…') : kind === 'dots' ? t('End the vote…') : t('Reveal the answers…')
      },
      leads: true,
      enabled: () => mayLead.get(),
      run: () => (open.get() ? withRound(open.get(), end) : askQuestion(editor, voting, newSpec('dots'))),
    },
    {
      id: 'work.poll',
      label: () => t('Start a poll…'),
      keywords: () => [t('Estimate'), t('Rating')],
      leads: true,
      enabled: () => mayLead.get() && !open.get(),
      run: () => askQuestion(editor, voting, newSpec('choice')),
    },
    {
      id: 'work.cancelVote',
      label: () => t('Cancel the vote or poll…'),
      leads: true,
      enabled: () => mayLead.get() && !!open.get(),
      run: () => withRound(open.get(), cancel),
    },
    {
      id: 'work.results',
      label: () => t('Results of votes and polls'),
      forViewers: true,
      enabled: () => !!latest(),
      run: () => withRound(latest(), ({ id }) => showResults(editor, voting, id)),
    },
  ]
}

export function startVoting(editor: Editor, voting: Voting): void {
  addIcons({ 'work.vote': Vote, 'work.poll': ChartColumn, 'work.cancelVote': Ban, 'work.results': Trophy })
  editor.commands.add(votingCommands(editor, voting).map((entry) => ({ ...entry, section: 'workshop' })))
  voting.rounds.listen((rounds, before = []) => {
    for (const { id } of before.filter(({ isOpen }) => isOpen)) {
      const now = rounds.find((round) => round.id === id)
      if (!now) toast(t('The question was withdrawn.'))
      else if (!now.isOpen) (shownRound.get() ? shownRound : unseenRound).set(id)
    }
  })
  show('notices', RoundNotice, { editor, voting })
}
