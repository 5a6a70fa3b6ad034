import './no-eval';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './engine';
import { App } from './shell/app';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/debate.css';
import './styles/welcome.css';
import './styles/transcript.css';
import './styles/exhibits.css';
import './styles/war-room.css';
import './styles/pages.css';
import './styles/harvest.css';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <App />
      </QueryClientProvider>
    </StrictMode>,
  );
}
