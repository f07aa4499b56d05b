FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
# As constraints, the pins fix every version and leave out the development tools.
RUN python -m venv /opt/copydesk \
    && /opt/copydesk/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim-bookworm
# Without a Japanese font, vertical text in some PDFs is read with lines missing.
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-ipafont-mincho \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/copydesk /opt/copydesk
RUN useradd --uid 10001 --create-home copydesk
USER 10001
WORKDIR /home/copydesk
ENV PATH=/opt/copydesk/bin:$PATH HOST=0.0.0.0 PORT=3000
EXPOSE 3000
HEALTHCHECK --start-period=30s --timeout=5s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["copydesk"]
CMD ["serve"]
