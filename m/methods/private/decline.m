function decline(form)
    % DECLINE  Leave the running method, and give its call to the host as a counted fallback.
    %   FORM completes "no device code for ...".
    error('gpulab:fallback:declined', '%s', form);
end
