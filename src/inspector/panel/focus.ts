const WIDGETS = {
  slider: '[type=range], [role=slider]',
  'check box': '[type=checkbox]',
  'radio button': '[type=radio]',
  button:
    'button, summary, [role=button], [type=button], [type=submit], [type=reset], [type=image], [type=file], [type=color]',
  link: 'a[href]',
  list: 'select',
  field: 'input, textarea, :read-write',
};

/** What has the focus, in a word, if it is something that takes keys. */
export function focusedWidget(): string | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return Object.entries(WIDGETS).find(([, selector]) => focused?.matches(selector))?.[0];
}
