// What the reader has chosen, for the whole page.
import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { dark, light } from "../theme";

export const printing = signal(false);
addEventListener("beforeprint", () => (printing.value = true));
addEventListener("afterprint", () => (printing.value = false));

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const wantsDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", () => printing.value || (wantsDark.value = prefersDark.matches));

export const theme = computed(() => (wantsDark.value && !printing.value ? dark : light));
effect(() => void (document.documentElement.dataset.theme = theme.value === dark ? "dark" : "light"));

export const hiddenLearners = signal<ReadonlySet<string>>(new Set());

export const toggled = (set: ReadonlySet<string>, item: string): Set<string> =>
  new Set(set.has(item) ? [...set].filter((other) => other !== item) : [...set, item]);

/** An element's size as it changes: 0 until it is known. Nothing can be measured in print, so that width is given. */
export function useSize<E extends HTMLElement>(widthOnPaper: number) {
  const ref = useRef<E>(null);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      // A frame later, as drawing at this size may change it again.
      requestAnimationFrame(() => {
        setWidth(Math.floor(contentRect.width));
        setHeight(Math.floor(contentRect.height));
      });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return printing.value ? { ref, width: widthOnPaper, height: 0 } : { ref, width, height };
}
