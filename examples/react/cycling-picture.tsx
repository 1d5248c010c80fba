import { useEffect, useEffectEvent, useRef } from 'react';
import { Display, type IndexedBitmap, init, loop, PaletteCycle } from 'retroraster';

/** Plays a cycling picture. All that it makes lives in one effect, so a server renders just the empty canvas. */
export function CyclingPicture({ picture, speed }: { picture: IndexedBitmap; speed: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  // Reads the latest speed without making the effect start again.
  const currentSpeed = useEffectEvent(() => speed);

  useEffect(() => {
    let isMounted = true;
    let cleanUp = (): void => {};
    init().then(() => {
      // The component may have gone while the module loaded. In StrictMode it always has, once.
      if (!isMounted || !canvas.current) return;
      const cycle = new PaletteCycle(picture);
      const display = new Display(canvas.current);
      cycle.blend = true;
      const stop = loop((seconds) => {
        cycle.speed = currentSpeed();
        cycle.advance(seconds);
        cycle.render();
        display.present(cycle);
      });
      cleanUp = () => {
        stop();
        display.free();
        cycle.free();
      };
    });
    return () => {
      isMounted = false;
      cleanUp();
    };
  }, [picture]);

  return <canvas ref={canvas} />;
}
