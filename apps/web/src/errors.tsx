import type { Duplex } from 'node:stream';
import { InputError } from '@bidmine/core/errors';
import { FilterError } from '@bidmine/core/search';
import type { FastifyError, FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { HttpError } from './http-error.ts';
import { Layout, sendPage, useTexts } from './views/layout.tsx';
import { Empty, LinkButton } from './views/parts.tsx';

function ErrorPage({ status, message }: { status: number; message: string }) {
  const { error, reason } = useTexts();
  const [title, help] = status === 404 ? [error.notFound, error.notFoundHelp] : [error.failed, reason(message)];
  return (
    <Layout title={title}>
      <Empty title={title} help={help}>
        <LinkButton href="/">{error.home}</LinkButton>
      </Empty>
    </Layout>
  );
}

/** curl sends Chinese in an address as it was typed, and Node refuses that before any route sees it. */
function explainRawAddress(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (error.code !== 'HPE_INVALID_URL' || !socket.writable) return;
  const body = JSON.stringify({
    error: "the address must be percent-encoded; with curl, use -G --data-urlencode 'q=WORDS'",
  });
  socket.write(
    `HTTP/1.1 400 Bad Request\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
  socket.destroy();
}

/** A browser gets a page, and a program gets JSON. What went wrong inside is for the log alone. */
export function addErrorReplies(app: FastifyInstance, log: Logger): void {
  app.server.prependListener('clientError', explainRawAddress);
  app.setNotFoundHandler(() => {
    throw new HttpError(404, 'there is no such page; the API is described at /api/openapi.json');
  });
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = error instanceof InputError ? 400 : (error.statusCode ?? 500);
    if (status >= 500) log.error({ err: error, route: request.routeOptions.url }, 'a web request failed');
    const message = status >= 500 ? 'something went wrong; the log of bidmine serve has the cause' : error.message;
    reply.code(status).removeHeader('content-disposition');
    if (request.headers.accept?.includes('text/html') && !request.url.startsWith('/api/')) {
      return sendPage(reply, <ErrorPage status={status} message={message} />);
    }
    return reply
      .type('application/json')
      .send({ error: message, filter: error instanceof FilterError ? error.filter : undefined });
  });
}
