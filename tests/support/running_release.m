function release = running_release()
    % RUNNING_RELEASE  The major version of this Octave.
    release = sscanf(version(), '%d', 1);
end
