function text = gpulab_format_bytes(count)
    % GPULAB_FORMAT_BYTES  A number of bytes as short text, such as '1.5 MB'.
    %   This serves gpulab's own functions, and may change.
    units = {'B', 'kB', 'MB', 'GB', 'TB', 'PB'};
    power = sum(count >= 999.5 * 1000.^(0:numel(units) - 2));
    text = sprintf('%.3g %s', count / 1000^power, units{power + 1});
end
