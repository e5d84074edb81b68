# Run `mvn package` first. In an unpacked archive, build with --build-arg INSTALLATION=.
# Another base needs Java 21 or later, bash, coreutils, grep and xargs.
ARG BASE_IMAGE=eclipse-temurin:21-jre-noble

# A stage of its own, so that the layers below are cached wherever the files came from.
FROM ${BASE_IMAGE} AS installation
ARG INSTALLATION=orchestrator/target/caucus
COPY ${INSTALLATION}/bin /opt/caucus/bin
COPY ${INSTALLATION}/lib /opt/caucus/lib
# A strict umask would have left them unreadable to the image's user.
RUN chmod -R u=rwX,go=rX /opt/caucus

FROM ${BASE_IMAGE}
LABEL org.opencontainers.image.title=caucus
ENV PATH=/opt/caucus/bin:$PATH \
    CAUCUS_CACHE=/opt/caucus/cache \
    CAUCUS_CREDENTIALS=/credentials
COPY --from=installation /opt/caucus /opt/caucus
# A new volume takes the owner of the folder that it covers.
RUN caucus --prepare && mkdir /data /credentials && chown 7400:7400 /data /credentials

# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 7400:7400
ENV CAUCUS_HTTP=127.0.0.1:7401
EXPOSE 7400
# Asks in bash, where a JVM would cost a second. Commands such as `lock` serve no HTTP, and pass.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["bash", "-c", "\
  mapfile -d '' words </proc/1/cmdline; daemon='caucus[^ ]* (node|server|oracle) '; \
  [[ $CAUCUS_HTTP && ${words[*]} =~ $daemon ]] || exit 0; \
  exec 3<>/dev/tcp/127.0.0.1/${CAUCUS_HTTP##*:} && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && \
  read -r _ status _ <&3 && [[ $status == 200 ]]"]
ENTRYPOINT ["caucus"]
CMD ["node", "--listen", "0.0.0.0:7400", "--data", "/data"]
