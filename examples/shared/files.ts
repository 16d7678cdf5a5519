export function offerFile(bytes: Uint8Array, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `use` with each file that is dropped on the page, or picked after a click on `button`. */
export function onFile(button: HTMLElement, use: (bytes: Uint8Array, name: string) => void): void {
  async function read(file: File | undefined): Promise<void> {
    if (file) use(new Uint8Array(await file.arrayBuffer()), file.name);
  }

  const picker = Object.assign(document.createElement('input'), { type: 'file' });
  picker.onchange = () => {
    read(picker.files?.[0]);
    // Otherwise picking the same file again is no change.
    picker.value = '';
  };
  button.onclick = () => picker.click();

  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') read(event.dataTransfer?.files[0]);
    });
  }
}
