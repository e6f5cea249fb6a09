import type { Theme } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import Choice from './Choice.vue';
import Comparison from './Comparison.vue';
import LabFacts from './LabFacts.vue';
import './styles/palette.css';
import './styles/page.css';

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    for (const [name, component] of Object.entries({ Choice, Comparison, LabFacts })) app.component(name, component);
  },
} satisfies Theme;
