import { BrowserWindow } from 'electron';
import { servePrintPage } from './app-scheme';
import { SECURE_WEB_PREFERENCES } from './security';

/** Renders `html` in a hidden window and returns it as an A4 PDF. */
export async function printToPdf(html: string): Promise<Uint8Array> {
  using page = servePrintPage(html);
  using cleanup = new DisposableStack();
  const printWindow = new BrowserWindow({ show: false, webPreferences: SECURE_WEB_PREFERENCES });
  cleanup.defer(() => printWindow.destroy());
  await printWindow.loadURL(page.url);
  return await printWindow.webContents.printToPDF({
    pageSize: 'A4',
    printBackground: true,
    preferCSSPageSize: true,
  });
}
