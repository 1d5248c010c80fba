import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { drawTunnel } from './art';
import { CyclingPicture } from './cycling-picture';

const tunnel = drawTunnel();

function App() {
  const [isShown, setShown] = useState(true);
  const [speed, setSpeed] = useState(1);
  return (
    <>
      <nav>
        <button type="button" onClick={() => setShown(!isShown)}>
          {isShown ? 'Unmount' : 'Mount'}
        </button>
        <label>
          Speed
          <input
            type="range"
            max={4}
            step={0.1}
            value={speed}
            onChange={(event) => setSpeed(event.target.valueAsNumber)}
          />
        </label>
      </nav>
      {isShown && <CyclingPicture picture={tunnel} speed={speed} />}
    </>
  );
}

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
