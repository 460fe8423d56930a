package dev.hpcmaven.plugin.resolver;

import dev.hpcmaven.mirrors.download.Http;
import dev.hpcmaven.mirrors.download.Network;
import dev.hpcmaven.mirrors.download.Patience;
import dev.hpcmaven.mirrors.download.TransferException;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;

/** Makes folders on a server that takes no file into one that is missing, as Apache does. Maven 3.8 makes none. */
record WebDav(Network network, String repository, Optional<Network.Login> login) {
    private static final int CREATED = 201;

    /** Makes each folder on the way to this one. Returns whether any was new. */
    boolean makeFolders(List<String> names) throws TransferException {
        Http http = new Http(network, Patience.DEFAULT);
        HttpUrl.Builder folder = Http.parse(repository).newBuilder();
        login.ifPresent(it -> folder.username(it.user()).password(it.password()));
        boolean made = false;
        for (String name : names) {
            HttpUrl url = folder.addPathSegment(name).addPathSegment("").build();
            try (Response answer = http.send(
                    url, new Request.Builder().url(url).method("MKCOL", null).build())) {
                made |= answer.code() == CREATED;
            }
        }
        return made;
    }
}
