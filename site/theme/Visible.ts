import { type FunctionalComponent, h } from 'vue';
import { CONTROL, controlName } from '../../checks/wire/controls.ts';

/** Text from a report, with its control characters named. */
export const Visible: FunctionalComponent<{ text: string }> = ({ text }) =>
  text.split(CONTROL).map((piece, at) => (at % 2 ? h('span', { 'data-control': controlName(piece) }, piece) : piece));

Visible.props = ['text'];
