function reference = until_fixed(release, right, form)
    % UNTIL_FIXED  RIGHT in an Octave that still has a bug which RELEASE fixed, and otherwise FORM itself.
    reference = form;
    if running_release() < release
        reference = right;
    end
end
