function skip_under_address_sanitizer(reason)
    % SKIP_UNDER_ADDRESS_SANITIZER  Skip the running test, or the rest of it, in a run by `make sanitize`.
    if ~isempty(getenv('ASAN_OPTIONS'))
        skip_test(['under AddressSanitizer ' reason]);
    end
end
