import type { Session, SessionSettings } from "@windlass/core";
import type { Middleware } from "@windlass/protocol";

/**
 * Keeps these layers after the host's middleware, also when `update` replaces that. Layers that were given in an
 * earlier call come later in the list.
 */
export function appendMiddleware(
  session: Session,
  layers: readonly Middleware[],
  applies: (settings: SessionSettings) => boolean = () => true,
): void {
  const { update } = session;
  session.update = (changes) => {
    const settings = { ...session.settings, ...changes };
    const others = (settings.middleware ?? []).filter((layer) => !layers.includes(layer));
    update({ ...changes, middleware: applies(settings) ? [...others, ...layers] : others });
  };
  session.update({});
}
