// Text only ever enters the page as text nodes, so a name from a file or a link stays text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a message over the map or, with none, takes it away. */
export function notify(message = ""): void {
  byId("notice").hidden = message === "";
  byId("message").textContent = message;
}

export function onClick(id: string, act: () => void | Promise<void>): void {
  byId(id).addEventListener("click", () => void attempt(act));
}

/** Shows why an action failed, after `subject` if there is one. */
export async function attempt(act: () => void | Promise<void>, subject = ""): Promise<void> {
  try {
    await act();
  } catch (error) {
    notify(subject + messageOf(error));
  }
}

/** Labelled values, or a sentence in their place. */
export type Figures = Record<string, string> | string;

export function showFigures(holder: HTMLElement, figures: Figures): void {
  if (typeof figures === "string") return holder.replaceChildren(figures);
  const parts = Object.entries(figures).map(([label, value]) => element("span", label, element("b", value)));
  holder.replaceChildren(...parts.map((part) => Object.assign(part, { className: "figure" })));
}

/** Copies text, and shows it too, since a browser may refuse the clipboard. */
export async function offerCopy(title: string, text: string): Promise<void> {
  const area = byId<HTMLTextAreaElement>("copy-text");
  byId("copy-title").textContent = title;
  byId("copy-note").textContent = "";
  area.value = text;
  area.classList.toggle("short", !text.includes("\n"));
  byId<HTMLDialogElement>("copy").showModal();
  area.scrollTop = 0;
  try {
    await navigator.clipboard.writeText(text);
    byId("copy-note").textContent = "Copied to the clipboard.";
  } catch {
    area.select();
    byId("copy-note").textContent = "Selected, for you to copy.";
  }
}
